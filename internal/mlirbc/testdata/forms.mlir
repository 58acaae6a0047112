// Something for each encoding. The last function has the properties that only versions 5 and 6 can hold.
#file = #llvm.di_file<"sum.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C11, file = #file, producer = "cc", isOptimized = true, emissionKind = Full>
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#field = #llvm.di_derived_type<tag = DW_TAG_member, name = "n", baseType = #int, sizeInBits = 32, alignInBits = 8, offsetInBits = 16>
#struct = #llvm.di_composite_type<tag = DW_TAG_structure_type, name = "box", file = #file, line = 2, sizeInBits = 32, elements = #field>
#signature = #llvm.di_subroutine_type<types = #int, #struct>
#sum = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, scope = #file, name = "sum", file = #file, line = 4, scopeLine = 4, subprogramFlags = "Definition|Optimized", type = #signature>
#local = #llvm.di_local_variable<scope = #sum, name = "b", file = #file, line = 4, arg = 1, type = #struct>

"toy.numbers"() {
  bit = true, byte = -3 : i8, odd = 9 : ui5, word = -70000 : si32, size = 12 : index, wide = -18446744073709551617 : i100,
  brain = 1.5 : bf16, tiny = 0.5 : f8E4M3FN, nan = 0x7FC00001 : f32, long = 2.5 : f80, quad = -0.0 : f128
} : () -> ()
"toy.texts"() {
  plain = "a\00b\0A", typed = "t" : i8, flag, symbol = @branches, nested = @a::@b::@c, list = [1, [], {k = f16}],
  map = affine_map<(i)[n] -> (i floordiv 2 + n)>, same = [distinct[2]<7>, distinct[2]<7>, distinct[3]<7>], own = #toy.own<"x" -> [1]>
} : () -> ()
"toy.elements"() {
  array = array<i16: 1, -2>, truths = array<i1: true, false>, empty = array<f64>, splat = dense<2.0> : tensor<9x9xf32>,
  bits = dense<[true, false, true, true, false, false, false, true, true]> : tensor<9xi1>, ones = dense<true> : tensor<20xi1>,
  nibbles = dense<[-1, 7]> : vector<2xi4>, pairs = dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f32>>,
  none = dense<> : tensor<0xi8>, words = dense<["a", "bc"]> : tensor<2x!toy.word>,
  sparse = sparse<[[0, 1], [2, 2]], [5, 6]> : tensor<3x3xi32>, weights = dense_resource<weights> : tensor<3xi16>
} : () -> ()
"toy.debug"() {
  pointer = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #struct, dwarfAddressSpace = 3, extraData = #int>,
  array = #llvm.di_composite_type<recId = distinct[4]<>, tag = DW_TAG_array_type, scope = #file, baseType = #int, flags = Vector, alignInBits = 64,
    dataLocation = <[DW_OP_deref]>, rank = <[DW_OP_constu(2)]>, allocated = <>, associated = <[DW_OP_plus]>,
    elements = #llvm.di_subrange<count = 4, lowerBound = 1, upperBound = 5, stride = 2>>,
  self = #llvm.di_composite_type<recId = distinct[4]<>, isRecSelf = true>,
  global = #llvm.di_global_variable_expression<expr = <>,
    var = <scope = #unit, name = "g", linkageName = "_g", file = #file, line = 1, type = #int, isLocalToUnit = true, alignInBits = 32>>,
  import = #llvm.di_imported_entity<tag = DW_TAG_imported_module, scope = #file, file = #file, line = 3, name = "m",
    entity = #llvm.di_namespace<name = "ns", scope = #file, exportSymbols = true>, elements = #int>,
  label = #llvm.di_label<name = "out", file = #file, line = 9,
    scope = #llvm.di_lexical_block_file<scope = #llvm.di_lexical_block<scope = #sum, file = #file, line = 5, column = 6>, file = #file, discriminator = 7>>,
  loop = #llvm.loop_annotation<disableNonforced = false, unroll = <count = 2 : i32>, mustProgress = true, endLoc = loc(fused<#sum>["sum.c":8:1])>
} : () -> ()
%types:14 = "toy.types"() : () -> (
  none, tuple<index, (i1) -> tf32>, vector<2x[4]xf16>, tensor<*xf64>, tensor<?x2xi8, "encoded">, memref<2x?xf32>,
  memref<4xi8, strided<[2], offset: ?>, 3>, memref<*xi8, 1>, !llvm.struct<"node", (i8, ptr)>,
  !quant.uniform<u8:f32, 0.5:128>, !quant.uniform<i8<-127:127>:f32:1, {0.25, 2.0:-3}>, !quant.calibrated<f32<-1.0:2.0>>,
  !quant.any<u4<1:7>:f16>, tensor<4x4x!quant.uniform<i8:f32:{0:2, 1:2}, {{1.0:1, 2.0}, {3.0, 4.0:-2}}>>
) loc(callsite("inner"("a.py":1:2 to 3:4) at fused<"why">["b.py":5:6, "c.py":7:8 to :9]))

func.func @branches(%c: i1, %x: i32 loc("x"), %m: memref<8xi32>) -> i32 {
  cf.br ^first
^last(%r: i32):
  %late = arith.addi %r, %early overflow<nsw> : i32
  return %late : i32
^first:
  %early = scf.if %c -> i32 {
    %twice = arith.addi %x, %x : i32
    scf.yield %twice : i32
  } else {
    %view = memref.subview %m[1] [2] [1] : memref<8xi32> to memref<2xi32, strided<[1], offset: 1>>
    scf.yield %x : i32
  }
  cf.cond_br %c, ^last(%early : i32), ^last(%x : i32)
}

llvm.func @sum(%b: i32) -> i32 {
  llvm.intr.dbg.value #local #llvm.di_expression<[DW_OP_LLVM_fragment(0, 16)]> = %b : i32
  llvm.return %b : i32
} loc(fused<#sum>["sum.c":4:1])

llvm.func @properties(%p: !llvm.ptr, %n: i64) {
  %next = llvm.add %n, %n overflow<nuw> : i64
  %item = llvm.getelementptr inbounds %p[%next, 1] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.struct<(i8, i8)>
  "toy.own"(%item) <{inside = 1}> {outside = 2} : (!llvm.ptr) -> ()
  llvm.return
}

{-#
  dialect_resources: {builtin: {weights: "0x08000000010002000300"}},
  external_resources: {notes: {checked: true, who: "a test", raw: "0x01000000FF"}}
#-}
