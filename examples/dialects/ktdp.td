// The ktdp dialect of KTIR, declared from nothing: no LLVM and no other .td file is needed.
//
//   mlir-rewrite --dialect ktdp.td -p patterns.pdll kernel.mlir
//
// A kernel views memory, picks a tile of the view, and loads or stores that tile:
//
//   %view = ktdp.construct_memory_view %address, sizes: [1, 64], strides: [64, 1] {...} : memref<1x64xf16>
//   %tile = ktdp.construct_access_tile %view[%row, 0] {...} : memref<1x64xf16> -> !ktdp.access_tile<1x64xindex>
//   %data = ktdp.load %tile : <1x64xindex> -> tensor<1x64xf16>
//
// Where revisions of the dialect differ in a spelling, the newest comes first, and is the one that is printed.

include "mlir-rewrite/Syntax.td"

// Types

// !ktdp.access_tile<4x?xindex>
def : DeclareType<"ktdp.access_tile", ["shape: List<int64_t>", "elementType: Type"],
                  ["`<` custom<std::Dimensions>($shape) `` $elementType `>`"]>;

// !ktdp.runtime_arg<index, granularity = 4, upperbound = 64>
def : DeclareType<"ktdp.runtime_arg",
                  ["underlyingType: Type", "granularity: Optional<int64_t>", "upperbound: Optional<int64_t>"],
                  ["`<` $underlyingType (`,` struct($granularity, $upperbound)^)? `>`"]>;

// !ktdp.tile_future<(tensor<64xf16>), groups = affine_set<(g) : (g == 0)>>
def : DeclareType<"ktdp.tile_future", ["partialTypes: List<RankedTensorType>", "groups: IntegerSetAttr"],
                  ["`<` `(` $partialTypes `)` `,` `groups` `=` $groups `>`",
                   "`<` custom<std::LeadingTypes>($partialTypes) `,` `groups` `=` $groups `>`"]>;

// Attributes

// #ktdp.memory_space<ct_local, ct_id = 1>
def : DeclareEnum<"ktdp.MemorySpaceKind", ["global", "ct_local"]>;
def : DeclareAttr<"ktdp.memory_space", ["kind: Enum<ktdp.MemorySpaceKind>", "ct_id: Default<int32_t, -1>"],
                  ["`<` $kind (`,` struct($ct_id)^)? `>`"]>;

// #ktdp.spyre_memory_space<LX, core = 7>
def : DeclareEnum<"ktdp.SpyreMemorySpaceKind", ["unspecified", "LX", "HBM", "L0"]>;
def : DeclareAttr<"ktdp.spyre_memory_space", ["value: Enum<ktdp.SpyreMemorySpaceKind>", "core: Default<int32_t, -1>"],
                  ["`<` $value (`,` struct($core)^)? `>`"]>;

// What a kernel knows of its launch

def : DeclareOp<"ktdp.get_compute_tile_id"> {
  let results = ["result: Variadic<Index>"];
  let traits = ["Pure"];
  let syntax = ["attr-dict `:` type($result)"];
}

def : DeclareEnum<"ktdp.RuntimeArgExtractKind", ["value", "granularity", "upperbound"]>;
def : DeclareOp<"ktdp.runtime_arg_extract"> {
  let operands = ["input: !ktdp.runtime_arg"];
  let attributes = ["kind: Enum<ktdp.RuntimeArgExtractKind>"];
  let results = ["result"];
  let traits = ["Pure"];
  let syntax = ["$kind `from` $input `:` type($input) attr-dict `->` type($result)"];
}

// Views of memory

def : DeclareOp<"ktdp.construct_memory_view"> {
  let operands = ["offset: Index", "sizes: Variadic<Index>", "strides: Variadic<Index>"];
  let attributes = ["static_sizes: DenseI64ArrayAttr", "static_strides: DenseI64ArrayAttr",
                    "memory_space", "coordinate_set: IntegerSetAttr"];
  let results = ["result: AnyMemRef"];
  let traits = ["Pure"];
  let syntax = [[{
    $offset `,` `sizes` `` `:` custom<DynamicIndexList>($sizes, $static_sizes)
            `,` `strides` `` `:` custom<DynamicIndexList>($strides, $static_strides)
    attr-dict `:` type($result)
  }]];
}

def : DeclareOp<"ktdp.construct_distributed_memory_view"> {
  let operands = ["memrefs: Variadic<AnyMemRef>"];
  let results = ["result: AnyMemRef"];
  let traits = ["Pure"];
  let syntax = ["`(` ($memrefs^ `:` type($memrefs))? `)` attr-dict `:` type($result)"];
}

// Tiles of a view

def : DeclareOp<"ktdp.construct_access_tile"> {
  let operands = ["base", "indices: Variadic<Index>", "symbol_operands: Variadic<Index>"];
  let attributes = ["base_map: AffineMapAttr", "access_tile_set: IntegerSetAttr", "access_tile_order: AffineMapAttr"];
  let results = ["result: !ktdp.access_tile"];
  let traits = ["Pure"];
  let syntax = [[{
    $base `[` affine-operands($base_map, $indices) `]` (`symbols` `(` $symbol_operands^ `)`)?
    attr-dict `:` type($base) `->` qualified(type($result))
  }]];
}

// ktdp.construct_indirect_access_tile intermediate_variables(%i, %j) %view[ind(%rows[%i]), (%j)] {...} : ...
def : DeclareOp<"ktdp.construct_indirect_access_tile"> {
  let operands = ["base", "indirect_memrefs: Variadic<AnyMemRef>",
                  "captured_variables: Variadic<Index>", "symbol_operands: Variadic<Index>"];
  let attributes = ["per_dim_subscript_kinds: ArrayAttr", "per_dim_subscript_maps: ArrayAttr",
                    "variables_space_set: IntegerSetAttr", "variables_space_order: AffineMapAttr"];
  let regions = ["region"];
  let results = ["result: !ktdp.access_tile"];
  let traits = ["MemRead", "SingleBlockImplicitTerminator<ktdp.region_terminator>"];
  let syntax = [[{
    `intermediate_variables` ``
    custom<std::IndirectSubscripts>($region, $base, $indirect_memrefs, $captured_variables,
                                    $per_dim_subscript_kinds, $per_dim_subscript_maps, "ind", "ktdp.region_terminator")
    (`symbols` `(` $symbol_operands^ `)`)?
    attr-dict `:` type($base) (`,` type($indirect_memrefs)^)? `->` qualified(type($result))
  }]];
}

def : DeclareOp<"ktdp.region_terminator"> {
  let traits = ["Terminator"];
  let syntax = ["attr-dict"];
}

def : DeclareOp<"ktdp.load"> {
  let operands = ["access_tile: !ktdp.access_tile"];
  let results = ["result: AnyTensor"];
  let traits = ["MemRead"];
  let syntax = ["$access_tile attr-dict `:` type($access_tile) `->` type($result)"];
}

def : DeclareOp<"ktdp.store"> {
  let operands = ["data_tile: AnyTensor", "access_tile: !ktdp.access_tile"];
  let traits = ["MemWrite"];
  let syntax = ["$data_tile `,` $access_tile attr-dict `:` type($data_tile) `,` type($access_tile)"];
}

// Exchange between compute tiles. These ops declare no effects, so they stay even if nothing uses their results.

def : DeclareOp<"ktdp.inter_tile_produce"> {
  let attributes = ["producer_tiles_per_group: IntegerSetAttr"];
  let regions = ["body: SizedRegion<1>"];
  let results = ["future: !ktdp.tile_future"];
  let traits = ["SingleBlockImplicitTerminator<ktdp.yield_partial>"];
  defvar producers = "`producer_tiles_per_group` `=` $producer_tiles_per_group attr-dict";
  let syntax = [producers # " `->` type($future) $body",
                producers # " `:` custom<std::RedundantTypes>() `->` type($future) $body"];
}

def : DeclareOp<"ktdp.inter_tile_reduce"> {
  let operands = ["future: !ktdp.tile_future", "identity: Variadic<AnyRankedTensor>"];
  let attributes = ["consumer_tiles_per_group: IntegerSetAttr",
                    "producer_dependency_per_consumer: OptionalAttr<IntegerSetAttr>"];
  let regions = ["combiner: SizedRegion<1>"];
  let results = ["results: Variadic<AnyRankedTensor>"];
  let traits = ["SingleBlockImplicitTerminator<ktdp.yield_reduced>"];
  let syntax = [[{
    `(` $future `)` `consumer_tiles_per_group` `=` $consumer_tiles_per_group `,`
    (`producer_dependency_per_consumer` `=` $producer_dependency_per_consumer^ `,`)?
    `identity` `(` ($identity^ `:` type($identity))? `)`
    attr-dict `:` type($future) `->` type($results) $combiner
  }]];
}

foreach name = ["ktdp.yield_partial", "ktdp.yield_reduced"] in
def : DeclareOp<name> {
  let operands = ["values: Variadic<AnyRankedTensor>"];
  let traits = ["Pure", "Terminator"];
  let syntax = ["($values^ `:` type($values))? attr-dict"];
}
