// Package stddirective holds the directives that formats name as custom<std::Name>. They stand in for kinds of syntax
// that projects write in C++. No project's own directive has such a name, since C++ could not define it.
//
// Anyone's definitions may use them, and no verifier stands behind those, so a directive assumes nothing of its arguments.
package stddirective

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/format"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Lookup returns the directive of that name for the formats of a dialect. It is empty if there is none.
func Lookup(name, dialect string) format.Directive {
	switch name {
	case "std::Dimensions":
		return ofAttr(readDimensions, writeDimensions, isSizes)
	case "std::Sizes":
		return ofAttr(readSizes, writeSizes, isSizes)
	case "std::BareType":
		return ofAttr(bare(dialect).readType, bare(dialect).writeType, bare(dialect).isType)
	case "std::BareTypes":
		return ofAttr(bare(dialect).readTypes, bare(dialect).writeTypes, bare(dialect).isTypes)
	case "std::LeadingTypes":
		return ofAttr(readLeadingTypes, writeTypes, isTypes)
	case "std::RedundantTypes":
		return redundantTypes()
	case "std::SymbolBindings":
		return symbolBindings()
	case "std::IndirectSubscripts":
		return indirectSubscripts()
	}
	return format.Directive{}
}

// ofAttr returns a directive for one attribute or parameter. write gets only what fits.
func ofAttr(read func(*syntax.Reader) *store.Attr, write func(*syntax.Writer, *store.Attr), fits func(*store.Attr) bool) format.Directive {
	d := format.Directive{Takes: []string{"a"}}
	value := func(args []*syntax.Slot) *syntax.Slot {
		return args[slices.IndexFunc(args, func(arg *syntax.Slot) bool { return arg.Text == "" })]
	}
	d.Parse = func(r *syntax.Reader, args []*syntax.Slot) { value(args).Attr = read(r) }
	d.Fits = func(args []*syntax.Slot) bool { return fits(value(args).Attr) }
	d.Print = func(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
		if a := value(args).Attr; fits(a) {
			write(w, a)
		} else if a != nil {
			w.Attr(a) // the default of a parameter, which may be anything
		}
	}
	return d
}

// isArrayOf reports whether a is an array whose every element passes the test.
func isArrayOf(a *store.Attr, test func(*store.Attr) bool) bool {
	return a.IsKind(store.ArrayAttr) && !slices.ContainsFunc(a.Elems, func(elem *store.Attr) bool { return !test(elem) })
}

// split parts the strings among a directive's arguments from the rest.
func split(args []*syntax.Slot) (variables []*syntax.Slot, texts []string) {
	for _, arg := range args {
		if arg.Text == "" {
			variables = append(variables, arg)
		} else {
			texts = append(texts, arg.Text)
		}
	}
	return variables, texts
}
