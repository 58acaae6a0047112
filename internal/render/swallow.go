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
	token := s.tokenTakenBy(op, style)
	if token == "" || !s.HasCustomForm(op) {
		return ""
	}
	return token
}

func (s *Spelling) tokenTakenBy(op store.Op, style OpStyle) string {
	swallows := s.Hooks(op).Swallows
	var token string
	switch next := op.Next(); {
	case style.ShowsLoc(op):
		token = "loc"
	case !next.Exists() && op.Block().Exists() && op.Block().Next().Exists():
		token = "^"
	case !next.Exists():
		return ""
	case style.NamesResults(next):
		token = "%"
	case swallows(op, `"`) && s.isGeneric(next, style):
		return `"`
	case swallows(op, next.Name().Text):
		return next.Name().Text
	default:
		token = s.nameOf(next).short
	}
	if !swallows(op, token) {
		return ""
	}
	return token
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
