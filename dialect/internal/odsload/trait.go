package odsload

import (
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/odsload/cpp"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/tablegen"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
)

const (
	inferInterface   = "InferTypeOpInterface"
	effectsInterface = "MemoryEffectOpInterface"
)

// flatten opens trait lists and adds the bases of interfaces. Each trait comes once.
func flatten(traits []*tablegen.Record) []*tablegen.Record {
	var flat []*tablegen.Record
	seen := map[*tablegen.Record]bool{}
	var visit func([]*tablegen.Record)
	visit = func(traits []*tablegen.Record) {
		for _, trait := range traits {
			if seen[trait] {
				continue
			}
			seen[trait] = true
			if trait.IsA("TraitList") {
				visit(trait.Records("traits"))
				continue
			}
			visit(trait.Records("baseInterfaces"))
			flat = append(flat, trait)
		}
	}
	visit(traits)
	return flat
}

// traitName returns the unqualified C++ name of a native trait or an interface, and "" for any other trait.
func traitName(trait *tablegen.Record) string {
	if name := trait.Text("cppInterfaceName"); name != "" {
		return name
	}
	name, _, _ := strings.Cut(trait.Text("trait"), "<")
	return cpp.Unqualified(strings.TrimSuffix(name, "::Trait"))
}

func addTraitName(names []string, name string) []string {
	if name == "" || slices.Contains(names, name) {
		return names
	}
	return append(slices.Clip(names), name)
}

// traitArguments returns what stands between the brackets of Name<a, b>.
func traitArguments(text string) []string {
	start, end := strings.IndexByte(text, '<'), strings.LastIndexByte(text, '>')
	if start < 0 || end < start {
		return nil
	}
	args := strings.Split(text[start+1:end], ",")
	for i := range args {
		args[i] = strings.TrimSpace(args[i])
	}
	return args
}

func (c *converter) addTrait(op *ods.Op, trait *tablegen.Record, in scope) {
	if trait.IsA("PredTrait") {
		c.addPredicateTrait(op, trait, in)
		return
	}
	name := traitName(trait)
	op.TraitNames = addTraitName(op.TraitNames, name)
	var named []string
	for _, class := range traitArguments(trait.Text("trait")) {
		opName, found := c.names.ops.find(in.namespace, class)
		if !found {
			opName, found = c.findOpOfClass(class)
		}
		if !found {
			return // a part of the list would refuse what the whole allows
		}
		named = append(named, opName)
	}
	switch {
	case name == "HasParent":
		op.Parents = named
	case name == "SingleBlockImplicitTerminator" && len(named) == 1:
		op.ImplicitTerminator = named[0]
	}
}

// findOpOfClass knows the ops that C++ often names though their records are not included.
func (c *converter) findOpOfClass(class string) (string, bool) {
	switch strings.TrimPrefix(canonical(class), "mlir::") {
	case "ModuleOp":
		return "builtin.module", true
	case "func::FuncOp":
		return "func.func", true
	}
	return "", false
}

func (c *converter) addPredicateTrait(op *ods.Op, trait *tablegen.Record, in scope) {
	self := ods.Call(ods.FuncSelf)
	switch {
	case trait.IsA("AllTypesMatch"):
		addAllTypesMatch(op, trait.Texts("values"))
		return
	case trait.IsA("TypesMatchWith"):
		rule := ods.TypeRule{From: trait.Text("lhs"), To: trait.Text("rhs"), Transform: in.lower(trait.Text("transformer"))}
		if rule.Transform.Func == ods.FuncSelf {
			rule.Transform = nil
		}
		comparison := c.predicateText(trait.Record("predicate"))
		rule.Loose = !strings.Contains(comparison, "equal_to<>()(") && !strings.Contains(comparison, "llvm::equal(")
		op.TypeRules = append(op.TypeRules, rule)
		if !rule.Loose && !isVariadic(op, rule.From) && !isVariadic(op, rule.To) {
			return
		}
	case trait.IsA("ShapedTypeMatchesElementCountAndTypes"):
		elements := ods.Call("repeat", ods.Call("getNumElements", self), ods.Call("getElementType", self))
		op.TypeRules = append(op.TypeRules, ods.TypeRule{From: trait.Text("shaped"), To: trait.Text("elements"), Transform: elements})
	}
	if predicate := c.predicate(trait.Record("predicate"), in); predicate != nil && predicate.Func != ods.FuncUnknown {
		op.Checks = append(op.Checks, ods.Check{Name: label(trait, 0), Predicate: predicate})
	}
}

func isVariadic(op *ods.Op, name string) bool {
	return slices.ContainsFunc(slices.Concat(op.Operands, op.Results), func(g ods.Group) bool { return g.Name == name && g.Arity >= ods.Variadic })
}

func typeOfMember(name string) *ods.Expr {
	return ods.Call("getType", ods.Call("ref", ods.Text(name)))
}

func addAllTypesMatch(op *ods.Op, names []string) {
	var tests []*ods.Expr
	for i, from := range names {
		for _, to := range names {
			if from != to {
				op.TypeRules = append(op.TypeRules, ods.TypeRule{From: from, To: to})
			}
		}
		if i > 0 && isVariadic(op, names[0]) && isVariadic(op, from) {
			tests = append(tests, ods.Call("eq", typeOfMember(names[0]), typeOfMember(from)))
		}
	}
	if len(tests) > 0 {
		op.Checks = append(op.Checks, ods.Check{Name: "AllTypesMatch<" + strings.Join(names, ", ") + ">", Predicate: cpp.Join("and", tests...)})
	}
}

// traitBit returns the bit of a trait that has one.
func traitBit(name string) ods.Traits {
	switch name {
	case "IsTerminator":
		return ods.IsTerminator
	case "NoTerminator":
		return ods.NoTerminator
	case "SingleBlock", "SingleBlockImplicitTerminator":
		return ods.SingleBlock
	case "NoRegionArguments":
		return ods.NoRegionArguments
	case "IsIsolatedFromAbove":
		return ods.IsolatedFromAbove
	case "SymbolOpInterface":
		return ods.Symbol
	case "SymbolTable":
		return ods.SymbolTable
	case "FunctionOpInterface":
		return ods.FunctionLike
	case "ConstantLike":
		return ods.ConstantLike
	case "IsCommutative":
		return ods.Commutative
	case "HasRecursiveMemoryEffects":
		return ods.RecursiveMemoryEffects
	case "AttrSizedOperandSegments":
		return ods.AttrSizedOperandSegments
	case "AttrSizedResultSegments":
		return ods.AttrSizedResultSegments
	case "SameVariadicOperandSize":
		return ods.SameVariadicOperandSize
	case "SameVariadicResultSize":
		return ods.SameVariadicResultSize
	case "SameOperandsAndResultType":
		return ods.SameOperandsAndResultType
	case "SameTypeOperands":
		return ods.SameTypeOperands
	case "FirstAttrDerivedResultType":
		return ods.FirstAttrDerivedResultType
	}
	return 0
}

// settleTraits sets the trait bits from the names, and derives type inference as mlir-tblgen does.
func settleTraits(op *ods.Op, canInfer bool) {
	for _, name := range op.TraitNames {
		op.Traits |= traitBit(name)
	}
	if op.HasTrait("RegionKindInterface") && op.HasTrait("HasOnlyGraphRegion") {
		op.Traits |= ods.GraphRegions
	}
	switch {
	case op.Traits.Has(ods.InfersResultTypes):
	case op.HasTrait(inferInterface):
		op.Traits |= ods.InfersResultTypes
		if !op.Traits.Has(ods.SameOperandsAndResultType) || !resultTypesFollow(op) {
			op.Traits |= ods.InfersInCpp
		}
	case canInfer && resultTypesFollow(op):
		op.Traits |= ods.InfersResultTypes
		op.TraitNames = addTraitName(op.TraitNames, inferInterface)
	}
}

// resultTypesFollow reports whether the definition alone gives the type of every result.
func resultTypesFollow(op *ods.Op) bool {
	if len(op.Results) == 0 || countFlexible(op.Results) > 0 {
		return false
	}
	if op.Traits.Has(ods.SameOperandsAndResultType) {
		return countFlexible(op.Operands) < len(op.Operands)
	}
	known := make([]bool, len(op.Results))
	for i, result := range op.Results {
		known[i] = result.Type != nil && result.Type.Build != nil
	}
	for range op.Results {
		for _, rule := range op.TypeRules {
			if from, to := op.ResultIndex(rule.From), op.ResultIndex(rule.To); to >= 0 && (from < 0 || known[from]) {
				known[to] = true
			}
		}
	}
	return !slices.Contains(known, false)
}

// effects sums what an op's traits and the decorators of its arguments and results declare.
func effects(op *ods.Op, r *tablegen.Record, traits []*tablegen.Record) ods.Effects {
	var sum ods.Effects
	listed := false
	add := func(effects []*tablegen.Record, onResult bool) {
		var own ods.Effects
		for _, effect := range effects {
			if isAboutMemory(effect) {
				listed = true
				own |= effectBit(cpp.Unqualified(effect.Text("effect")))
			}
		}
		if onResult && own&ods.AllocatesOther != 0 {
			own = ods.AllocatesResult // nothing else can see what is done to a fresh result
		}
		sum |= own
	}
	for _, trait := range traits {
		if trait.IsA("SideEffectsTraitBase") && isAboutMemory(trait) {
			listed = true
			add(trait.Records("effects"), false)
		}
	}
	for _, field := range []string{"arguments", "results"} {
		for _, arg := range r.Field(field).Args() {
			add(arg.Value.Record().Records("decorators"), field == "results")
		}
	}
	switch {
	case listed:
		op.TraitNames = addTraitName(op.TraitNames, effectsInterface)
		return sum
	case op.HasTrait(effectsInterface):
		return ods.EffectsComputed
	case op.HasTrait("HasRecursiveMemoryEffects"):
		return 0
	}
	return ods.EffectsUnknown
}

// isAboutMemory tells memory effects, and the traits that list them, by their C++ class. Their TableGen classes vary.
func isAboutMemory(r *tablegen.Record) bool {
	return strings.HasSuffix(r.Text("baseEffectName"), "MemoryEffects::Effect")
}

func effectBit(name string) ods.Effects {
	switch name {
	case "Read":
		return ods.Reads
	case "Write":
		return ods.Writes
	case "Allocate":
		return ods.AllocatesOther
	case "Free":
		return ods.Frees
	}
	return ods.EffectsUnknown
}
