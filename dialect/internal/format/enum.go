package format

import (
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// AtEnum reports whether a case of the enum is next, bare or in quotes.
func AtEnum(r *syntax.Reader, enum *ods.Enum) bool {
	text := r.PeekKeyword()
	if r.Peek() == '"' {
		text = r.Text()[r.Pos()+1 : r.StringEnd(r.Pos())-1]
	} else if text == "" {
		return false
	}
	_, found := enum.Value(text)
	return found
}

// ReadEnum reads a case of the enum, bare or in quotes. Of a bit set it reads several, with their separators.
func ReadEnum(r *syntax.Reader, enum *ods.Enum) uint64 {
	isQuoted := r.Peek() == '"'
	value := readCase(r, enum)
	separator := strings.TrimSpace(enum.Separator)
	for enum.Bits && !isQuoted && separator != "" {
		before := r.End()
		if !r.Accept(separator) {
			break
		}
		// A comma may as well lead on to the next parameter.
		if separator == "," && !AtEnum(r, enum) {
			r.Seek(before)
			break
		}
		value |= readCase(r, enum)
	}
	return value
}

func readCase(r *syntax.Reader, enum *ods.Enum) uint64 {
	before := r.End()
	if r.Peek() == '"' || syntax.IsIdentifierStart(r.Peek()) {
		text := r.KeywordOrQuoted()
		if value, found := enum.Value(text); found || enum.Bits && text == "" {
			return value
		}
	}
	r.Seek(before)
	const mostListed = 24
	texts := enum.Texts()
	if len(texts) > mostListed {
		texts = append(texts[:mostListed], "...")
	}
	r.Expected("one of '" + strings.Join(texts, "', '") + "'")
	return 0
}

// WriteEnum writes a value of the enum as a parameter shows it: in quotes if it cannot be read back bare.
func WriteEnum(w *syntax.Writer, enum *ods.Enum, value uint64) {
	text, _ := enum.Text(value)
	if enum.Bits && !enum.Quoted && text != "" {
		w.Text(text)
	} else if isCase := slices.ContainsFunc(enum.Cases, func(c ods.EnumCase) bool { return c.Value == value }); isCase {
		w.KeywordOrQuoted(text)
	} else {
		w.Quoted(text)
	}
}

// writeEnumAttr writes a value of the enum as an op's integer attribute shows it: bare only if at most one bit is set.
func writeEnumAttr(w *syntax.Writer, enum *ods.Enum, value uint64) {
	text, _ := enum.Text(value)
	if enum.Bits && value&(value-1) != 0 {
		w.Quoted(text)
	} else {
		w.KeywordOrQuoted(text)
	}
}

// enumValue undoes the sign extension of an integer that holds a value of the enum.
func enumValue(enum *ods.Enum, stored int64) uint64 {
	if stored < 0 && 0 < enum.Width && enum.Width < 64 {
		return uint64(stored) & (1<<enum.Width - 1)
	}
	return uint64(stored)
}
