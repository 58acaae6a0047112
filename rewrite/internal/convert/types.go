package convert

import (
	"cmp"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/edit"
	"github.com/mlirrewrite/mlir-rewrite/internal/parts"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
	"github.com/mlirrewrite/mlir-rewrite/rewrite/internal/rawtext"
)

// A mapper finds the new forms of types and attributes, each once.
// After an error it gives back what it is given, so callers need only look at err when they are done.
type mapper struct {
	step   Step
	policy *policy
	module *store.Module
	parts  *parts.Reader

	types            store.SideTable[*store.Type]
	attrs, constants map[*store.Attr]*store.Attr

	at       store.Op // where errors and warnings point
	err      error
	warnings diag.List
}

func newMapper(step Step, policy *policy, m *store.Module) *mapper {
	return &mapper{
		step: step, policy: policy, module: m, parts: parts.NewReader(m.Context),
		attrs: map[*store.Attr]*store.Attr{}, constants: map[*store.Attr]*store.Attr{},
	}
}

func (m *mapper) failf(format string, args ...any) {
	if m.err == nil {
		m.err = m.step.errorAt(m.at, format, args...)
	}
}

func (m *mapper) typ(t *store.Type) *store.Type {
	if known := *m.types.At(t.ID()); known != nil {
		return known
	}
	if t.Kind == store.UnknownType || m.err != nil {
		return t
	}
	*m.types.At(t.ID()) = t // an identified type may be among its own parts
	converted := m.convertType(t)
	*m.types.At(t.ID()) = converted
	return converted
}

func (m *mapper) convertType(t *store.Type) *store.Type {
	converted, err := m.policy.newForm(t, m.at)
	if converted != nil || err != nil {
		m.err = err
		return cmp.Or(converted, t)
	}
	converted, err = m.parts.BuildType(t, m.convertParts(m.parts.OfType(t), t.Text))
	if err != nil {
		m.failf("the type '%s' cannot be converted: %v", t.Brief(), err)
		return t
	}
	return converted
}

// attr converts the types inside a. Numbers and elements keep theirs.
func (m *mapper) attr(a *store.Attr) *store.Attr {
	if a == nil || m.err != nil {
		return a
	}
	switch a.Kind {
	case store.TypeAttr, store.ArrayAttr, store.DictAttr, store.DialectAttr, store.OpaqueAttr:
	default:
		return a
	}
	if known := m.attrs[a]; known != nil {
		return known
	}
	converted := m.convertAttr(a)
	m.attrs[a] = converted
	return converted
}

func (m *mapper) convertAttr(a *store.Attr) *store.Attr {
	if a.Kind == store.TypeAttr {
		return m.module.TypeAttr(m.typ(a.Value))
	}
	if a.Kind == store.DialectAttr && a.Name == "complex.number" {
		return m.complexNumber(a)
	}
	if a.Kind == store.DialectAttr && strings.HasPrefix(a.Name, "dlti.") {
		return a // it describes the target's types, whichever of them the module uses
	}
	converted, err := m.parts.BuildAttr(a, m.convertParts(m.parts.OfAttr(a), a.Text))
	if err != nil {
		m.failf("the attribute '%s' cannot be converted: %v", a.Brief(), err)
		return a
	}
	return converted
}

// convertParts returns the new values of the parts of a type or attribute. If that has no definition, text is its body.
func (m *mapper) convertParts(all []parts.Part, text string) []*store.Attr {
	values := parts.Values(all)
	for i, value := range values {
		values[i] = m.attr(value)
		// An item that is neither a type nor an attribute comes as a string, which the body does not quote.
		if !value.IsKind(store.StringAttr) || text == "" || strings.Contains(text, syntax.Quote(value.Text)) {
			continue
		}
		if changed := m.changedIn(value.Text); changed != "" {
			m.failf("'%s' in '%s' would change, but that syntax is unknown; give its definition with --dialect",
				changed, phrase.Shorten(text, longestQuoted))
		}
	}
	return values
}

const longestQuoted = 200

// refuseOpaque fails if an opaque op has a type that would change. changed is such a type of one of its values, or nil.
func (m *mapper) refuseOpaque(op store.Op, changed *store.Type) {
	var found string
	if changed != nil {
		found = changed.Brief()
	}
	for _, text := range rawtext.OwnText(op) {
		found = cmp.Or(found, m.changedIn(text))
	}
	if found != "" {
		m.failf("'%s' has '%s', which would change, but its syntax is unknown; %s", op.Name().Text, found, edit.OpaqueAdvice(op))
	}
}

// changedIn returns the first type or alias in unread text that would change, or "".
func (m *mapper) changedIn(text string) string {
	next := 0
	for start, word := range rawtext.Words(text) {
		if start < next {
			continue
		}
		if alias := rawtext.Alias(m.module, word); alias != nil {
			if m.attr(alias) != alias {
				return word
			}
			continue
		}
		if strings.IndexByte(`%^#@"`, word[0]) >= 0 {
			continue
		}
		end := rawtext.BracketsEnd(text, start+len(word))
		// A shape runs into its element type, as in 4x8xf32.
		t, err := m.parts.ParseType(strings.TrimLeft(text[start:end], "0123456789x"))
		if err != nil {
			continue
		}
		if m.typ(t) != t {
			return t.Brief()
		}
		next = end
	}
	return ""
}
