package ir

import "fmt"

func kindName[K ~int](kind K, names []string) string {
	if kind < 0 || int(kind) >= len(names) {
		return fmt.Sprintf("kind %d", int(kind))
	}
	return names[kind]
}

// String returns the name of the kind's constant.
func (k TypeKind) String() string {
	return kindName(k, []string{
		UnknownType: "UnknownType", IntegerType: "IntegerType", IndexType: "IndexType", FloatType: "FloatType",
		NoneType: "NoneType", ComplexType: "ComplexType", TupleType: "TupleType", FunctionType: "FunctionType",
		VectorType: "VectorType", TensorType: "TensorType", MemRefType: "MemRefType", DialectType: "DialectType",
	})
}

// String returns the name of the kind's constant.
func (k AttrKind) String() string {
	return kindName(k, []string{
		OtherAttr: "OtherAttr", UnitAttr: "UnitAttr", IntegerAttr: "IntegerAttr", FloatAttr: "FloatAttr",
		StringAttr: "StringAttr", TypeAttr: "TypeAttr", ArrayAttr: "ArrayAttr", DictionaryAttr: "DictionaryAttr",
		SymbolRefAttr: "SymbolRefAttr", AffineMapAttr: "AffineMapAttr", IntegerSetAttr: "IntegerSetAttr", DenseArrayAttr: "DenseArrayAttr",
		DenseElementsAttr: "DenseElementsAttr", LocationAttr: "LocationAttr", DialectAttr: "DialectAttr",
	})
}

// String returns the name of the kind's constant.
func (k AffineKind) String() string {
	return kindName(k, []string{
		AffineConstant: "AffineConstant", AffineDim: "AffineDim", AffineSymbol: "AffineSymbol", AffineAdd: "AffineAdd",
		AffineMul: "AffineMul", AffineMod: "AffineMod", AffineFloorDiv: "AffineFloorDiv", AffineCeilDiv: "AffineCeilDiv",
	})
}
