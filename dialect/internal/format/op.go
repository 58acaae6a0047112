package format

import (
	"slices"
	"strings"
	"sync"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// An opFormat is one compiled format of an op.
//
// It numbers the op's parts: each group of operands, each group of results, then all operands and all results.
type opFormat struct {
	def   *ods.Op
	steps []step
	// groups holds the operand groups and then the result groups.
	groups                  []ods.Group
	allOperands, allResults int
	// isFixed is set if every group holds one value.
	isFixed bool

	readsAllOperands, readsAllOperandTypes, readsAllResultTypes bool
	hasPropDict                                                 bool
	// elided names the attributes that no dictionary shows, and defaulted holds those that it shows unless at their default.
	elided    []string
	defaulted []int
	// hidden holds what the format has no place for.
	hidden []ref
	// argsOf holds, for each region, the part whose block-args names its arguments, or -1.
	argsOf []int

	// writesTypes tells for each group whether the format has a place for its types.
	writesTypes []bool
	derivations []derivation
	infer       func(*store.Context, []*store.Type, *store.Attr) ([]*store.Type, error)
	slots       sync.Pool
}

// Op returns hooks with Parse, Print and Fits set to follow the formats. It keeps the rest, and heeds the given Fits too.
// The error is a *Fault or a Lack.
func Op(def *ods.Op, formats []string, hooks syntax.Op, scope *Scope) (syntax.Op, error) {
	if len(formats) == 1 && strings.TrimSpace(formats[0]) == "function-signature" {
		return function(def, formats[0], hooks, scope)
	}
	var all alternatives
	err := compiling(func() {
		for _, format := range formats {
			all = append(all, compileOp(def, format, hooks, scope))
		}
	})
	if err != nil {
		return hooks, err
	}
	fits := all.fits
	hooks.Parse, hooks.Print = all.parse, all.print
	if len(all) == 1 {
		hooks.Parse, hooks.Print, fits = all[0].parse, all[0].print, all[0].fits
	}
	if hooks.Swallows == nil && slices.ContainsFunc(all, (*opFormat).mayEndOpen) {
		hooks.Swallows = all.swallows
	}
	hooks.FitsBySignature = hooks.FitsBySignature || hooks.Fits == nil
	hooks.Fits = both(fits, hooks.Fits)
	return hooks, nil
}

func both(first, second func(store.Op) bool) func(store.Op) bool {
	if first == nil {
		return second
	}
	if second == nil {
		return first
	}
	return func(op store.Op) bool { return first(op) && second(op) }
}

func function(def *ods.Op, format string, hooks syntax.Op, scope *Scope) (syntax.Op, error) {
	if len(def.Regions) != 1 || len(def.Operands)+len(def.Results) > 0 {
		return hooks, &Fault{Format: format, Message: "'function-signature' is for an op with one region and no operands or results"}
	}
	shared := scope.Function()
	hooks.Parse, hooks.Print, hooks.Fits = shared.Parse, shared.Print, both(shared.Fits, hooks.Fits)
	if hooks.Verify == nil {
		hooks.Verify = shared.Verify
	}
	return hooks, nil
}

// alternatives are the formats of an op that has several.
type alternatives []*opFormat

func (all alternatives) first(op store.Op) int {
	return slices.IndexFunc(all, func(f *opFormat) bool { return f.fits(op) })
}

func (all alternatives) fits(op store.Op) bool { return all.first(op) >= 0 }

// chosen returns the format that the op is printed with, if any fits.
func (all alternatives) chosen(op store.Op) *opFormat {
	last := len(all) - 1
	if i := all[:last].first(op); i >= 0 {
		return all[i]
	}
	return all[last]
}

func (all alternatives) print(w *syntax.Writer, op store.Op) { all.chosen(op).print(w, op) }

// parse takes the first format that reads up to where an op may end, and failing that the one that gets furthest.
func (all alternatives) parse(r *syntax.Reader, s *syntax.State) {
	start, names := r.End(), s.NumNames
	restart := func() {
		r.Seek(start)
		s.Reset(s.Name, s.At)
		s.NumNames = names
	}
	var best attempt
	var chosen *opFormat
	for _, f := range all {
		tried := try(r, func() { f.parse(r, s) })
		if tried.fault == nil && (hasReadRegion(s) || mayEndOp(r)) {
			return
		}
		if hasReadRegion(s) {
			panic(tried.fault)
		}
		if chosen == nil || tried.beats(best) {
			best, chosen = tried, f
		}
		restart()
	}
	chosen.parse(r, s) // which reports its fault again, if it had one
}

// hasReadRegion reports whether reading has reached a region, from where there is no way back.
func hasReadRegion(s *syntax.State) bool { return slices.ContainsFunc(s.Regions, store.Region.Exists) }

func mayEndOp(r *syntax.Reader) bool {
	next := r.Peek()
	if r.AtEnd() || next == '}' || r.At("loc") {
		return true
	}
	startsItem := syntax.IsIdentifierStart(next) || strings.IndexByte(`%"^#!`, next) >= 0
	return startsItem && strings.Contains(r.Text()[r.End():r.Pos()], "\n")
}
