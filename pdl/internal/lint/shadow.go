package lint

import (
	"cmp"
	"hash/maphash"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
)

// rivals is how many earlier variants with its root a variant is compared with, which keeps the work linear. The smallest are
// kept, as the likeliest to match more. An exact copy is found whatever their number.
const rivals = 16

// shadowed warns of each pattern whose every match is taken by patterns that are tried first.
func shadowed(patterns []*pattern.Pattern) (warnings diag.List) {
	order := slices.DeleteFunc(slices.Clone(patterns), func(p *pattern.Pattern) bool { return p.IsQuery })
	slices.SortStableFunc(order, func(a, b *pattern.Pattern) int { return cmp.Compare(b.Benefit, a.Benefit) })
	s := shadows{byRoot: map[string][]*pattern.Variant{}, byShape: make(map[uint64]*pattern.Variant, len(patterns)), seed: maphash.MakeSeed()}
	for _, p := range order {
		var winner *pattern.Variant
		for _, v := range p.Variants {
			winner = s.winnerOver(v)
			if winner == nil {
				break
			}
		}
		if winner == nil {
			for _, v := range p.Variants {
				s.add(v)
			}
			continue
		}
		why := "comes first with the same benefit"
		if winner.Pattern.Benefit > p.Benefit {
			why = "has a higher benefit"
		}
		warnings = append(warnings, diag.Warningf(p.Span, "%s is never applied: %s matches whenever it does, and %s", subject(p), winner.Pattern, why).
			Note(winner.Pattern.Span, "that pattern is here"))
	}
	return warnings
}

type shadows struct {
	byRoot  map[string][]*pattern.Variant
	byShape map[uint64]*pattern.Variant
	seed    maphash.Seed
	cover   cover
}

func (s *shadows) add(v *pattern.Variant) {
	if v.Pattern.Fault != nil {
		return
	}
	s.byShape[s.shape(v)] = v
	list := s.byRoot[v.Root.OpName]
	if len(list) < rivals {
		s.byRoot[v.Root.OpName] = append(list, v)
		return
	}
	largest := slices.MaxFunc(list, func(a, b *pattern.Variant) int { return cmp.Compare(len(a.Match), len(b.Match)) })
	if len(v.Match) < len(largest.Match) {
		list[slices.Index(list, largest)] = v
	}
}

func (s *shadows) shape(v *pattern.Variant) uint64 {
	var h maphash.Hash
	h.SetSeed(s.seed)
	for _, n := range v.Match {
		_ = h.WriteByte(byte(n.Form)) // a Hash never fails
		_, _ = h.WriteString(n.OpName)
		for _, text := range n.Literals {
			_, _ = h.WriteString(text)
		}
		for _, attr := range n.Attrs {
			_, _ = h.WriteString(attr.Name)
		}
	}
	return h.Sum64()
}

func (s *shadows) winnerOver(v *pattern.Variant) *pattern.Variant {
	for _, list := range [...][]*pattern.Variant{s.byRoot[v.Root.OpName], s.byRoot[""], {s.byShape[s.shape(v)]}} {
		for _, rival := range list {
			if rival != nil && s.cover.covers(rival, v) {
				return rival
			}
		}
	}
	return nil
}
