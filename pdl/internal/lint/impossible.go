package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// impossible returns why no valid IR matches v, or nil if some may.
func (l *linter) impossible(v *pattern.Variant) *diag.Error {
	var calls map[string]*pattern.Node
	for _, n := range v.Match {
		var reason *diag.Error
		switch n.Form {
		case pattern.FormOperation:
			if def := l.defs.Op(n.OpName); def != nil {
				reason = cmp.Or(l.misfit(v, n, def), wrongShape(n, def), uncuttable(n, n.OperandList(), def), uncuttable(n, n.ResultList(), def))
			}
		case pattern.FormResult:
			reason = l.missingResult(n)
		case pattern.FormCall:
			if calls == nil {
				calls = map[string]*pattern.Node{}
			}
			reason = l.contradiction(n, calls)
		}
		if reason != nil {
			return reason
		}
	}
	return nil
}

// A count is the number of things that a definition allows, or that a list demands.
type count struct {
	least, most int
	unlimited   bool
}

func (c count) excludes(other count) bool {
	return !c.unlimited && c.most < other.least || !other.unlimited && other.most < c.least
}

func (c count) String() string {
	switch {
	case c.unlimited:
		return "at least " + strconv.Itoa(c.least)
	case c.least == c.most:
		return strconv.Itoa(c.least)
	}
	return fmt.Sprintf("%d to %d", c.least, c.most)
}

func (c *count) add(isRange, optional bool) {
	c.unlimited = c.unlimited || isRange
	if !isRange && !optional {
		c.least++
	}
	c.most++
}

func allowed(groups []ods.Group) (c count) {
	for _, group := range groups {
		c.add(group.Arity >= ods.Variadic, group.Arity == ods.Optional)
	}
	return c
}

func demanded(entries []*pattern.Node) (c count) {
	for _, entry := range entries {
		c.add(entry.Kind.IsRange(), false)
	}
	return c
}

func wrongShape(op *pattern.Node, def *ods.Op) *diag.Error {
	var regions count
	for _, region := range def.Regions {
		regions.add(region.Variadic, false)
	}
	for _, c := range [...]struct {
		noun       string
		has, wants count
	}{
		{"operands", allowed(def.Operands), demanded(op.Args)},
		{"results", allowed(def.Results), demanded(op.ResultTypes)},
		{"regions", regions, count{max(op.NumRegions, 0), op.NumRegions, op.NumRegions == pattern.AnyRegions}},
	} {
		if c.has.excludes(c.wants) {
			return diag.Warningf(op.Span, "the number of %s of '%s' is %s, but this asks for %s", c.noun, def.Name, c.has, c.wants)
		}
	}
	return nil
}

// uncuttable warns of a list with several open ranges that the op's definition does not tell apart.
func uncuttable(op *pattern.Node, list pattern.List, def *ods.Op) *diag.Error {
	groups := len(list.Groups(def))
	switch _, open := list.Count(); {
	case open < 2 || list.ByGroup:
	case !list.HasSegments(def) && !list.HasEqualGroups(def):
		return diag.Warningf(op.Span, "'%s' has no '%s', so nothing says where one range ends and the next starts", def.Name, list.SizesAttr())
	case groups != len(list.Entries):
		return diag.Warningf(op.Span, "several ranges need an entry for each of the %d %s groups of '%s'", groups, list.Noun(), def.Name)
	}
	return nil
}

func (l *linter) missingResult(n *pattern.Node) *diag.Error {
	if def := l.defs.Op(n.Parent.OpName); def != nil {
		if has := allowed(def.Results); !has.unlimited && n.Index >= has.most {
			return diag.Warningf(n.Span, "'%s' has no result %d", def.Name, n.Index)
		}
	}
	return nil
}

// contradiction compares a call with what its arguments already promise, and with the calls before it.
func (l *linter) contradiction(call *pattern.Node, earlier map[string]*pattern.Node) *diag.Error {
	name, args := call.Native.Name, call.Args
	switch {
	case len(args) != 2:
	case args[0] == args[1] && (name == pattern.Less && !call.Negated || name == pattern.Equals && call.Negated && args[0].Kind != pattern.Attr):
		return diag.Warningf(call.Span, "both sides are %s", args[0])
	case call.IsBinding() && args[0].OpName != "" && args[1].OpName != "" && args[0].OpName != args[1].OpName:
		return diag.Warningf(call.Span, "one op cannot be both '%s' and '%s'", args[0].OpName, args[1].OpName)
	case name == "hasAttr" && call.Negated && args[1].IsLiteral && l.requiresAttr(args[0], args[1].Literals[0]):
		return diag.Warningf(call.Span, "%s always has the attribute %s", args[0], args[1].Literals[0])
	}
	key := []byte(name)
	for _, arg := range args {
		if arg.IsLiteral {
			key = fmt.Appendf(key, " %q", arg.Literals)
		} else {
			key = strconv.AppendInt(append(key, ' '), int64(arg.ID), 10)
		}
	}
	if other := earlier[string(key)]; other != nil && other.Negated != call.Negated {
		return diag.Warningf(call.Span, "this is the opposite of another condition").Note(other.Span, "that one is here")
	}
	earlier[string(key)] = call
	return nil
}

func (l *linter) requiresAttr(op *pattern.Node, quotedName string) bool {
	if slices.ContainsFunc(op.Attrs, func(a pattern.NamedAttr) bool { return syntax.Quote(a.Name) == quotedName }) {
		return true
	}
	def := l.defs.Op(op.OpName)
	return def != nil && slices.ContainsFunc(def.Attrs, func(a ods.Attribute) bool { return !a.Optional && syntax.Quote(a.Name) == quotedName })
}
