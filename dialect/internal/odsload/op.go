package odsload

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/tablegen"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
)

var (
	defaultDialectPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`getDefaultDialect\(\)\s*\{\s*return\s+"(\w*)"`)
	})
	blockCountPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\([:\w]*hasNItems(OrMore|OrLess)?\(\$_self, (\d+)\)\)$`)
	})
)

func opName(r *tablegen.Record) string {
	return r.Record("opDialect").Text("name") + "." + r.Text("opName")
}

func (c *converter) convertOps() {
	for _, unit := range c.units {
		// mlir-tblgen derives type inference only where the interface is defined.
		canInfer := unit.Def("InferTypeOpInterface") != nil
		for _, r := range unit.DerivedFrom("Op") {
			name := opName(r)
			if first := c.opRecords[name]; first != nil {
				if len(c.units) == 1 {
					c.definedTwice(name, r, first)
				}
				continue
			}
			c.opRecords[name] = r
			c.ops[name] = c.base.Op(name)
			if c.ops[name] == nil {
				c.ops[name] = c.op(name, r, canInfer)
			}
		}
	}
}

func (c *converter) op(name string, r *tablegen.Record, canInfer bool) *ods.Op {
	op := &ods.Op{
		Name:        name,
		SyntaxInCpp: r.Bool("hasCustomAssemblyFormat"),
		File:        c.fileOf(r),
		Span:        r.Span,
		FormatSpan:  r.FieldSpan("assemblyFormat"),
	}
	if r.Has("assemblyFormat") {
		op.Formats = []string{tidyFormat(r.Text("assemblyFormat"))}
	}
	if dialect := r.Record("opDialect"); dialect.Has("usePropertiesForAttributes") && !dialect.Bool("usePropertiesForAttributes") {
		op.Traits |= ods.NoProperties
	}
	in := c.scopeOf(r)
	c.addArguments(op, r, in)
	c.addRegionsAndSuccessors(op, r)
	in.op = op
	traits := flatten(r.Records("traits"))
	for _, trait := range traits {
		c.addTrait(op, trait, in)
	}
	op.Effects, op.DefaultDialect = effects(op, r, traits), defaultDialect(op, r)
	settleTraits(op, canInfer)
	c.checkNames(op)
	return op
}

// defaultDialect returns what the op's getDefaultDialect does. Only OpAsmOpInterface ever calls that.
func defaultDialect(op *ods.Op, r *tablegen.Record) string {
	if !op.HasTrait("OpAsmOpInterface") {
		return ""
	}
	code := r.Text("extraClassDeclaration") + r.Text("extraClassDefinition")
	if !strings.Contains(code, "getDefaultDialect") {
		return "" // spares compiling the pattern
	}
	if match := defaultDialectPattern().FindStringSubmatch(code); match != nil {
		return match[1]
	}
	return ""
}

// constraintOf returns the constraint of an argument or result, without its Arg or Res.
func constraintOf(arg tablegen.DagArg) *tablegen.Record {
	r := arg.Value.Record()
	if r.IsA("OpVariable") {
		return r.Record("constraint")
	}
	return r
}

func (c *converter) addArguments(op *ods.Op, r *tablegen.Record, in scope) {
	for i, arg := range r.Field("arguments").Args() {
		switch k := constraintOf(arg); {
		case k.IsA("TypeConstraint"):
			op.Operands = append(op.Operands, c.group(arg.Name, k, in))
		case !k.IsA("Attr") && !k.IsA("Property"):
			c.errorf(r.FieldSpan("arguments"), "argument %d of '%s' must be a type, an attribute or a property", i, op.Name)
		case arg.Name == "":
			c.errorf(r.FieldSpan("arguments"), "argument %d of '%s' is an attribute, so it needs a $name", i, op.Name)
		case k.IsA("Attr"):
			op.Attrs = append(op.Attrs, c.attribute(arg.Name, k, in))
		default:
			op.Attrs = append(op.Attrs, c.property(arg.Name, k, in))
		}
	}
	for i, arg := range r.Field("results").Args() {
		if k := constraintOf(arg); k.IsA("TypeConstraint") {
			op.Results = append(op.Results, c.group(arg.Name, k, in))
		} else {
			c.errorf(r.FieldSpan("results"), "result %d of '%s' must be a type", i, op.Name)
		}
	}
}

func (c *converter) group(name string, r *tablegen.Record, in scope) ods.Group {
	group := ods.Group{Name: name}
	switch {
	case r.IsA("VariadicOfVariadic"):
		group.Arity, group.SegmentsAttr = ods.VariadicOfVariadic, r.Text("segmentAttrName")
	case r.IsA("Variadic"):
		group.Arity = ods.Variadic
	case r.IsA("Optional"):
		group.Arity = ods.Optional
	}
	if group.Arity != ods.Single && r.Record("baseType") != nil {
		r = r.Record("baseType")
	}
	group.Type = c.constraint(r, in)
	return group
}

func (c *converter) addRegionsAndSuccessors(op *ods.Op, r *tablegen.Record) {
	for _, arg := range r.Field("regions").Args() {
		k := arg.Value.Record()
		region := ods.Region{Name: arg.Name, Variadic: k.IsA("VariadicRegion")}
		if text := c.predicateText(k.Record("predicate")); strings.Contains(text, "hasNItems") {
			if match := blockCountPattern().FindStringSubmatch(text); match != nil {
				count, _ := strconv.Atoi(match[2])
				if match[1] != "OrLess" {
					region.MinBlocks = count
				}
				if match[1] != "OrMore" {
					region.MaxBlocks = count
				}
			}
		}
		op.Regions = append(op.Regions, region)
	}
	for _, arg := range r.Field("successors").Args() {
		op.Successors = append(op.Successors, ods.Successor{Name: arg.Name, Variadic: arg.Value.Record().IsA("VariadicSuccessor")})
	}
}

// checkNames reports a name that is used twice, and groups whose sizes could not be told apart.
func (c *converter) checkNames(op *ods.Op) {
	seen := map[string]bool{}
	for _, name := range memberNames(op) {
		if seen[name] && name != "" {
			c.errorf(op.Span, "'%s' has two members named '%s'", op.Name, name)
		}
		seen[name] = true
	}
	for _, rule := range op.TypeRules {
		for _, name := range []string{rule.From, rule.To} {
			if !seen[name] {
				c.errorf(op.Span, "a trait of '%s' names '%s', which is not an operand, a result or an attribute of it", op.Name, name)
				seen[name] = true
			}
		}
	}
	if op.Formats == nil {
		return // mlir-pdll accepts such an op, and only a syntax must tell its groups apart
	}
	c.checkSizes(op.Span, op.Name, "Operand", op.Operands, op.Traits.Has(ods.AttrSizedOperandSegments|ods.SameVariadicOperandSize))
	c.checkSizes(op.Span, op.Name, "Result", op.Results, op.Traits.Has(ods.AttrSizedResultSegments|ods.SameVariadicResultSize))
}

func (c *converter) checkSizes(span diag.Span, op, kind string, groups []ods.Group, sized bool) {
	if countFlexible(groups) > 1 && !sized {
		c.errorf(span, "'%s' has several %ss that are variadic or optional, so it needs the trait AttrSized%sSegments or SameVariadic%sSize",
			op, strings.ToLower(kind), kind, kind)
	}
}

func countFlexible(groups []ods.Group) int {
	count := 0
	for _, group := range groups {
		if group.Arity != ods.Single {
			count++
		}
	}
	return count
}

func memberNames(op *ods.Op) []string {
	names := make([]string, 0, len(op.Operands)+len(op.Results)+len(op.Attrs)+len(op.Regions)+len(op.Successors))
	for _, groups := range [][]ods.Group{op.Operands, op.Results} {
		for _, group := range groups {
			names = append(names, group.Name)
		}
	}
	for _, attr := range op.Attrs {
		names = append(names, attr.Name)
	}
	for _, region := range op.Regions {
		names = append(names, region.Name)
	}
	for _, successor := range op.Successors {
		names = append(names, successor.Name)
	}
	return names
}
