package parts

import "github.com/mlirrewrite/mlir-rewrite/internal/store"

var builtinTypeNames = map[store.TypeKind]string{
	store.IntegerType: "integer", store.IndexType: "index", store.NoneType: "none", store.ComplexType: "complex",
	store.TupleType: "tuple", store.FunctionType: "function",
	store.VectorType: "vector", store.TensorType: "tensor", store.MemRefType: "memref",
}

var builtinAttrNames = map[store.AttrKind]string{
	store.UnitAttr: "unit", store.IntegerAttr: "integer", store.FloatAttr: "float", store.StringAttr: "string",
	store.TypeAttr: "type", store.ArrayAttr: "array", store.DictAttr: "dictionary", store.SymbolRefAttr: "symbol_ref",
	store.AffineMapAttr: "affine_map", store.IntegerSetAttr: "integer_set", store.StridedLayoutAttr: "strided_layout",
	store.DenseArrayAttr: "dense_array", store.DenseAttr: "dense_int_or_fp_elements", store.DenseStringsAttr: "dense_string_elements",
	store.DenseResourceAttr: "dense_resource_elements", store.SparseAttr: "sparse_elements", store.DistinctAttr: "distinct",
	store.UnknownLoc: "unknown_loc", store.FileLoc: "file_line_range", store.NameLoc: "name_loc",
	store.CallSiteLoc: "call_site_loc", store.FusedLoc: "fused_loc",
}

// TypeName returns the dialect and the mnemonic of a type, as upstream names it: "builtin.tensor", "torch.vtensor".
func TypeName(t *store.Type) string {
	switch {
	case t.Kind == store.DialectType:
		return t.Name
	case t.Kind == store.OpaqueType:
		return t.Name + "." + mnemonicOf(t.Text)
	case t.Kind == store.FloatType:
		return "builtin." + t.Name
	case t.Unranked:
		return "builtin.unranked_" + builtinTypeNames[t.Kind]
	}
	return "builtin." + builtinTypeNames[t.Kind]
}

// AttrName is like TypeName, for an attribute.
func AttrName(a *store.Attr) string {
	switch a.Kind {
	case store.DialectAttr:
		return a.Name
	case store.OpaqueAttr:
		return a.Name + "." + mnemonicOf(a.Text)
	}
	return "builtin." + builtinAttrNames[a.Kind]
}
