package lint

import (
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// maxMisspellings limits the search for suggestions, which reads every name of a dialect.
const maxMisspellings = 100

func (l *linter) spellings(v *pattern.Variant) {
	for _, n := range v.Nodes() {
		switch n.Form {
		case pattern.FormOperation:
			l.opSpelling(n.OpName, n.Span)
			for _, name := range n.OtherNames() {
				l.opSpelling(name, n.Span)
			}
			for _, attr := range n.Attrs {
				l.attrSpelling(n, attr.Name, attr.Span)
			}
		case pattern.FormCall:
			l.argumentSpelling(n)
		}
	}
}

// argumentSpelling checks the names that standard natives take as strings. "not k" and "k? = a" are such calls too.
func (l *linter) argumentSpelling(call *pattern.Node) {
	if len(call.Args) < 2 || call.Args[1].Kind != pattern.Attr || !call.Args[1].IsLiteral {
		return
	}
	first, span := call.Args[0], call.Args[1].Span
	literal := call.Args[1].Literals[0]
	if !strings.HasPrefix(literal, `"`) || !strings.HasSuffix(literal, `"`) {
		return
	}
	text, _ := syntax.Unescape(literal[1 : len(literal)-1])
	switch call.Native.Name {
	case pattern.OptionalAttr, "hasAttr", "getAttr", "getAttrOrDefault", "setAttr", "removeAttr", "renameAttr":
		l.attrSpelling(first, text, span)
	case "isInside", "rename":
		l.opSpelling(text, span)
	}
}

func (l *linter) opSpelling(name string, span diag.Span) {
	dialect := ods.DialectOf(name)
	if name == "" || l.misspellings >= maxMisspellings || l.defs.Op(name) != nil || !l.defs.HasDialect(dialect) {
		return
	}
	l.misspellings++
	if hint := phrase.Hint(name, l.defs.OpNames(dialect)); hint != "" || l.dialects.IsComplete(dialect) {
		l.warnf(span, "the %s dialect has no op '%s'%s", dialect, name, hint)
	}
}

func (l *linter) attrSpelling(op *pattern.Node, name string, span diag.Span) {
	def := l.defs.Op(op.OpName)
	if def == nil || def.Attr(name) != nil {
		return
	}
	var names []string
	for _, inherent := range def.Attrs {
		names = append(names, inherent.Name)
	}
	if def.Traits.Has(ods.AttrSizedOperandSegments) {
		names = append(names, ods.OperandSegmentSizes)
	}
	// Any op may carry attributes of the user's own, so only a near miss is worth a word.
	if closest := phrase.Closest(name, names); closest != "" && closest != name {
		l.warnf(span, "'%s' has no attribute '%s'; did you mean '%s'?", def.Name, name, closest)
	}
}
