// Definitions for mlir-rewrite: what a dialect keeps in C++, or a whole dialect that has no .td files.
//
//   include "mlir-rewrite/Syntax.td"
//
// This file is built into mlir-rewrite. It needs no other file, and may be included before or after
// upstream's OpBase.td. Every record names its target in a string, since TableGen cannot reopen a def.
//
// A syntax is a list of upstream's assembly formats. The parser tries each in turn, and the printer
// takes the first that can express the op. Besides upstream's elements, a format may hold:
//
//   same($a, $b, ...)                 one type that stands for the types of all its arguments
//   functional-type($a, ..., $r)      with any number of inputs
//   affine-operands($map, $indices)   subscripts such as %i + 1, %j
//   block-args($inits, $region)       a list such as %a = %init that names the region's arguments
//   function-signature                the whole syntax of a function
//
// Any dialect may also use these directives, as in custom<std::Sizes>($sizes):
//
//   std::Dimensions($shape)           the 4x?x of 4x?xf32, as an array of i64
//   std::Sizes($shape)                [4,?], likewise; absent if no bracket is next
//   std::BareType($type)              a type of the same dialect, without its "!dialect."
//   std::BareTypes($types)            any number of those, between commas
//   std::LeadingTypes($types)         types between commas, up to a comma that something else follows
//   std::RedundantTypes()             types that the op holds elsewhere; read and dropped, so never printed
//   std::SymbolBindings($symbols, $values, type($values))
//                                     [@a(%x : i32) @b(%y : f32)]
//   std::IndirectSubscripts($region, $base, $tables, $captured, $isIndirect, $maps, "ind", "toy.end")
//                                     (%i, %j) %base[(%i + %n), ind(%table[%j])], where %i and %j are the
//                                     arguments of a hidden region that holds only a toy.end

#ifndef MLIR_REWRITE_SYNTAX_TD
#define MLIR_REWRITE_SYNTAX_TD

//===----------------------------------------------------------------------===//
// Declaring a dialect with no other .td file
//===----------------------------------------------------------------------===//

// Declares an op, and with it the dialect. An op with no syntax has only the generic form.
//
//   def : DeclareOp<"toy.load"> {
//     let operands = ["source: AnyMemRef", "indices: Variadic<Index>"];
//     let attributes = ["alignment: OptionalAttr<I64Attr>"];
//     let results = ["result"];
//     let traits = ["MemRead"];
//     let syntax = ["$source `[` $indices `]` attr-dict `:` type($source) `->` type($result)"];
//   }
//
// A member is "name" or "name: constraint". With no constraint it takes any one type or attribute.
//
// Operands and results:
//   I32, Index, AnyTensor, ...   any type constraint that upstream or an included file names
//   !toy.tile                    a type of a dialect
//   Variadic, Variadic<C>        any number of values
//   Optional, Optional<C>        at most one value
// An op with several variadic or optional operands gets AttrSizedOperandSegments, unless it has
// SameVariadicOperandSize. The same goes for results.
//
// Attributes:
//   I64Attr, StrAttr, UnitAttr, SymbolNameAttr, DenseI64ArrayAttr, ...   any named attribute constraint
//   #toy.layout                  an attribute of a dialect
//   Enum<toy.Mode>               an integer that is written as a case of that enum
//   OptionalAttr<C>              may be absent
//   DefaultValuedAttr<C, V>      is V when left out: a number, true, false, "text", {1, 2} or an enum case
//   DefaultValuedOptionalAttr<C, V>   may be absent, and V is not printed
//
// Regions: AnyRegion, SizedRegion<N>, MinSizedRegion<N>, MaxSizedRegion<N>, Variadic. Successors: Variadic.
//
// Traits go by upstream's names: see OpTraits.
class DeclareOp<string opName> {
  string fullName = opName;
  list<string> operands = [];
  list<string> attributes = [];
  list<string> results = [];
  list<string> regions = [];
  list<string> successors = [];
  list<string> traits = [];
  list<string> syntax = [];
  // Set if the op has a custom syntax that no format describes.
  bit hasCustomSyntax = 0;
}

// What DeclareType and DeclareAttr share.
//
// A parameter is "name: kind". The kinds are int, unsigned, int64_t, uint64_t and their like, bool, double,
// string, Type, Attribute, a builtin class such as StringAttr or VectorType, !toy.tile, #toy.layout,
// Enum<toy.Mode>, and SelfType for the type that follows an attribute. List<K> holds any number of them.
// Optional<K> may be left out, and Default<K, V> is V when it is.
//
// The syntax is that of what follows the name. With parameters and no syntax, the text is kept as written.
class DeclaredTypeOrAttr<string name, list<string> params, list<string> formats> {
  string fullName = name;
  list<string> parameters = params;
  list<string> syntax = formats;
  // The unqualified C++ names of its traits and interfaces.
  list<string> traits = [];
  // Its C++ class, if predicates name it.
  string cppName = "";
  // Set if its syntax is not in a format, though it has no parameters.
  bit hasCustomSyntax = 0;
}

//   def : DeclareType<"toy.tile", ["rows: int", "element: Type"], ["`<` $rows `,` $element `>`"]>;
class DeclareType<string name, list<string> params = [], list<string> formats = []>
    : DeclaredTypeOrAttr<name, params, formats>;

//   def : DeclareAttr<"toy.mode", ["value: Enum<toy.Mode>"], ["`<` $value `>`"]>;
class DeclareAttr<string name, list<string> params = [], list<string> formats = []>
    : DeclaredTypeOrAttr<name, params, formats>;

// Declares an enum. A case is "text" or "text = number"; without a number it follows the one before.
//
//   def : DeclareEnum<"toy.Mode", ["nearest", "up", "down = 4"]>;
class DeclareEnum<string name, list<string> enumCases> {
  string fullName = name;
  list<string> cases = enumCases;
  int width = 32;
  // If set, the enum is a set of bits, and this stands between its cases: "|" or ", ".
  string separator = "";
}

//===----------------------------------------------------------------------===//
// Adding to definitions
//===----------------------------------------------------------------------===//

// Gives ops a syntax, in place of any that they have.
//
//   def : OpSyntax<["toy.add", "toy.mul"], ["operands attr-dict `:` type($result)"]>;
class OpSyntax<list<string> names, list<string> formats> {
  list<string> ops = names;
  list<string> syntax = formats;
}

// Gives a syntax to each op that has none in a format, and whose extraClassDefinition holds some text.
// OpSyntax wins over it. For several formats, add { let syntax = [...]; }.
//
//   def : OpSyntaxWhere<"parseDefaultToyOp", "operands attr-dict `:` type(operands) `->` type(results)">;
class OpSyntaxWhere<string definitionText, string format> {
  string text = definitionText;
  list<string> syntax = [format];
}

// Spells out custom<Name>(...) in the formats of a dialect's ops, types and attributes.
// $0, $1, ... are its arguments, $last is the last, $init all but the last, and $args all of them.
//
//   def : DirectiveSyntax<"toy", "OneType", ["same($init, $last)", "functional-type($init, $last)"]>;
class DirectiveSyntax<string dialectName, string directiveName, list<string> formats> {
  string dialect = dialectName;
  string directive = directiveName;
  list<string> syntax = formats;
}

// Give a type or an attribute the syntax of what follows its name.
// To replace parameters that only C++ can hold, add { let parameters = [...]; } as for DeclareType.
//
//   def : TypeSyntax<"toy.list", ["`<` $containedType `>`"]>;
class TypeOrAttrSyntax<string name, list<string> formats> {
  string fullName = name;
  list<string> syntax = formats;
  list<string> parameters = ?;
}
class TypeSyntax<string name, list<string> formats> : TypeOrAttrSyntax<name, formats>;
class AttrSyntax<string name, list<string> formats> : TypeOrAttrSyntax<name, formats>;

// Says which parameters of a type are its sizes and its element type, for shapeOf, elementType and their relatives.
// It is needed only if their names do not tell, as shape, sizes, elementType and dtype do.
//
//   def : TypeShape<"toy.grid", "extents", "cell">;
class TypeShape<string name, string shapeParameter, string elementParameter> {
  string fullName = name;
  string shape = shapeParameter;
  string element = elementParameter;
}

// Adds traits to ops. An unused op is erased only if it declares its effects, and they are harmless.
//
//   Effects     Pure, NoMemoryEffect, MemRead, MemWrite, MemAlloc (of its result), MemFree, RecursiveMemoryEffects
//   Types       SameOperandsAndResultType, SameTypeOperands, AllTypesMatch<a, b, ...>, FirstAttrDerivedResultType
//   Sizes       AttrSizedOperandSegments, AttrSizedResultSegments, SameVariadicOperandSize, SameVariadicResultSize
//   Regions     IsolatedFromAbove, SingleBlock, NoTerminator, NoRegionArguments, GraphRegion, AffineScope,
//               SingleBlockImplicitTerminator<toy.yield>, DefaultDialect<toy>
//   Place       Terminator, HasParent<toy.func, ...>
//   Others      Commutative, ConstantLike, Symbol, SymbolTable, NoProperties (no <{...}> in the generic form),
//               any op interface that upstream or an included file names, and Native<AnyCppName>
class OpTraits<list<string> names, list<string> traitNames> {
  list<string> ops = names;
  list<string> traits = traitNames;
}

// Says what ops do to memory, in place of what they declare. No effects at all is [].
//
//   def : OpEffects<["toy.load"], ["MemRead"]>;
class OpEffects<list<string> names, list<string> effectNames> {
  list<string> ops = names;
  list<string> effects = effectNames;
}

// Gives results of ops other constraints, written as for DeclareOp.
//
//   def : OpResults<["toy.load"], ["result: AnyTensor"]>;
class OpResults<list<string> names, list<string> members> {
  list<string> ops = names;
  list<string> results = members;
}

// Derives the type of the operand or result `to` from that of the operand, result or attribute `from`,
// so that a syntax or a pattern may leave it out. In the C++ expression, $_self is the type of `from`.
// As in C++, the getter of a parameter needs a cast: cast<TileType>($_self).getElement().
//
//   def : OpTypeRule<["toy.load"], "source", "result", "getElementTypeOrSelf($_self)">;
class OpTypeRule<list<string> names, string fromName, string toName, string expression = "$_self"> {
  list<string> ops = names;
  string from = fromName;
  string to = toName;
  string transform = expression;
}

// Gives the meaning of a C++ function or constant that predicates, defaults or type rules use, as a C++
// expression in its arguments $0, $1, ... Contexts and builders do not count as arguments. A name that
// starts with a dot is a method, and $0 is its receiver. An unqualified name fits any namespace.
//
//   def : CppFunction<"getElementOf", "cast<ShapedType>($0).getElementType()">;
class CppFunction<string name, string expression> {
  string cppName = name;
  string body = expression;
}

// Says which types, or with isAttr which attributes, belong to a C++ class that has no definition of its own.
// "toy.*" stands for all of a dialect's.
//
//   def : CppClass<"::mlir::toy::BaseTensorType", ["toy.tensor", "toy.vtensor"]>;
class CppClass<string name, list<string> memberNames> {
  string cppName = name;
  list<string> members = memberNames;
  bit isAttr = 0;
}

#endif // MLIR_REWRITE_SYNTAX_TD
