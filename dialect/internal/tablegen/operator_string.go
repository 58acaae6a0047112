package tablegen

import (
	"regexp"
	"regexp/syntax"
	"strings"
)

func addStringOperators(table map[string]*operator) {
	table["strconcat"] = &operator{takes: []kinds{texts, texts}, variadic: true, apply: func(e *evaluator, x *operation, v []Value) Value {
		return e.concatStrings(x, v, "")
	}}
	table["interleave"] = &operator{takes: []kinds{lists, texts}, apply: interleave}
	table["subst"] = &operator{takes: []kinds{anything, anything, anything}, apply: substitute}
	table["substr"] = &operator{takes: []kinds{texts, numbers, numbers}, optional: 1, apply: substring}
	table["find"] = &operator{takes: []kinds{texts, texts, numbers}, optional: 1, apply: find}
	table["match"] = &operator{takes: []kinds{texts, texts}, apply: match}
	table["tolower"] = caseChange('A', 'Z')
	table["toupper"] = caseChange('a', 'z')
	table["repr"] = &operator{takes: []kinds{anything}, apply: func(e *evaluator, x *operation, v []Value) Value {
		return e.repr(x, v[0])
	}}
}

func (e *evaluator) concatStrings(x expr, items []Value, separator string) Value {
	result, length := Value{kind: String}, 0
	for _, item := range items {
		length += len(item.text) + len(separator)
		result.isCode = result.isCode || item.isCode
	}
	e.spend(x.span(), length+len(items), 1)
	var text strings.Builder
	text.Grow(length)
	for i, item := range items {
		if i > 0 {
			text.WriteString(separator)
		}
		text.WriteString(item.text)
	}
	result.text = text.String()
	return result
}

func interleave(e *evaluator, x *operation, v []Value) Value {
	items := e.join(x, v[0].items)
	for i, item := range items {
		switch {
		case item.kind == Unset:
			return stuck(x, item)
		case item.kind != String && !item.isNumber():
			fail(x.at, "'!interleave' takes a list of strings or numbers, but this one holds %s", item.describe())
		}
		items[i], _ = textOf(item)
	}
	return e.concatStrings(x, items, v[1].text)
}

func substitute(e *evaluator, x *operation, v []Value) Value {
	target, replacement, subject := v[0], v[1], v[2]
	switch {
	case subject.kind == Def && target.Record() == subject.record:
		return replacement
	case subject.kind != String || target.kind != String:
		return subject
	case replacement.kind == Unset:
		return stuck(x, replacement)
	case replacement.kind != String:
		x.mismatch(1, texts, replacement)
	case target.text == "":
		fail(x.operands[0].span(), "'!subst' cannot replace the empty string")
	}
	e.spend(x.at, len(subject.text), 1)
	e.spend(x.at, strings.Count(subject.text, target.text), int64(1+len(replacement.text)))
	return stringValue(strings.ReplaceAll(subject.text, target.text, replacement.text))
}

func substring(_ *evaluator, x *operation, v []Value) Value {
	result := v[0]
	result.text = result.text[position(x, v[1], len(result.text)+1):]
	if len(v) > 2 {
		if v[2].number < 0 {
			fail(x.at, "the length of a '!substr' cannot be negative, but is %d", v[2].number)
		}
		result.text = result.text[:min(v[2].number, int64(len(result.text)))]
	}
	return result
}

func find(e *evaluator, x *operation, v []Value) Value {
	start := 0
	if len(v) > 2 {
		start = position(x, v[2], len(v[0].text)+1)
	}
	e.spend(x.at, len(v[0].text)-start, 1)
	at := strings.Index(v[0].text[start:], v[1].text)
	if at < 0 {
		return intValue(-1)
	}
	return intValue(int64(start + at))
}

func match(e *evaluator, x *operation, v []Value) Value {
	return bitValue(e.matcher(x, v[1].text)(v[0].text))
}

// matcher returns a test for a POSIX extended regular expression.
func (e *evaluator) matcher(x expr, pattern string) func(text string) bool {
	e.spend(x.span(), 1+len(pattern), recordCost)
	parsed, err := syntax.Parse(pattern, syntax.POSIX|syntax.OneLine|syntax.MatchNL)
	var program *syntax.Prog
	if err == nil {
		program, err = syntax.Compile(parsed.Simplify())
	}
	var compiled *regexp.Regexp
	if err == nil {
		e.spend(x.span(), len(program.Inst), recordCost)
		compiled, err = regexp.Compile(parsed.String())
	}
	if err != nil {
		fail(x.span(), "%v", err)
	}
	return func(text string) bool {
		e.spend(x.span(), len(text), int64(len(program.Inst)))
		return compiled.MatchString(text)
	}
}

// caseChange flips the case of the ASCII letters from first to last.
func caseChange(first, last byte) *operator {
	return &operator{takes: []kinds{texts}, apply: func(e *evaluator, x *operation, v []Value) Value {
		e.spend(x.at, len(v[0].text), 2)
		text := []byte(v[0].text)
		for i, c := range text {
			if first <= c && c <= last {
				text[i] ^= 'a' - 'A'
			}
		}
		return stringValue(string(text))
	}}
}
