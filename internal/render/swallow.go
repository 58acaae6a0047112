package render

import "github.com/mlirrewrite/mlir-rewrite/internal/store"

// Line ends mean nothing to a parser. So an op that lacks an optional last part, as a bare vector.print does, may take the
// start of the next line for it, and must then be written in generic syntax.

// An OpStyle tells how a printer starts and ends the text of an op.
type OpStyle interface {
	NamesResults(store.Op) bool
	ShowsLoc(store.Op) bool
	IsGeneric(store.Op) bool
}

// SwallowedToken returns the token behind an op if its custom syntax would swallow that, and else "".
// The op has a Swallows hook.
func (s *Spelling) SwallowedToken(op store.Op, style OpStyle) string {
	if !s.HasCustomForm(op) {
		return ""
	}
	swallows := s.Hooks(op).Swallows
	var tokens []string
	switch next := op.Next(); {
	case style.ShowsLoc(op):
		tokens = []string{"loc"}
	case !next.Exists() && op.Block().Exists() && op.Block().Next().Exists():
		tokens = []string{"^"}
	case !next.Exists():
	case style.NamesResults(next):
		tokens = []string{"%"}
	case swallows(op, `"`) && s.isGeneric(next, style):
		return `"`
	default:
		tokens = []string{next.Name().Text, s.nameOf(next).short}
	}
	for _, token := range tokens {
		if swallows(op, token) {
			return token
		}
	}
	return ""
}

// isGeneric keeps its answers, since each may depend on that for the next op.
func (s *Spelling) isGeneric(op store.Op, style OpStyle) bool {
	generic, known := s.genericOps[op]
	if !known {
		generic = style.IsGeneric(op)
		if s.genericOps == nil {
			s.genericOps = map[store.Op]bool{}
		}
		s.genericOps[op] = generic
	}
	return generic
}
