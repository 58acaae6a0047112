package store

import "github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"

// A message quotes so many bytes of a type or attribute, and does not spell out one with more parts than that.
const longestBrief = 200

// Brief is like String, for a message: it is quick and short however large the attribute is.
func (a *Attr) Brief() string {
	hasMuchData := a != nil && a.Data != nil && a.Data.Len() > 8*longestBrief
	if hasMuchData && a.Type != nil {
		return "dense<...> : " + a.Type.Brief()
	}
	if hasMuchData || a != nil && a.Extent().Nodes > longestBrief {
		return "a large attribute"
	}
	return phrase.Shorten(a.String(), longestBrief)
}

// Brief is like String, for a message: it is quick and short however large the type is.
func (t *Type) Brief() string {
	if t != nil && t.Extent().Nodes > longestBrief {
		return "a large type"
	}
	return phrase.Shorten(t.String(), longestBrief)
}
