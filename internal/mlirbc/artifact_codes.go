package mlirbc

import "github.com/mlirrewrite/mlir-rewrite/internal/mlirbc/vhlo"

const (
	vhloDialect = "vhlo"
	castName    = "builtin.unrealized_conversion_cast"
)

// The codes of the VHLO attributes that stand for builtin ones. The others are in vhloLayouts.
const (
	vhloArray     = 1
	vhloBool      = 2
	vhloAPIChoice = 5
	vhloDict      = 6
	vhloFloat     = 8
	vhloInteger   = 9
	vhloString    = 14
	vhloDense     = 15
	vhloTypeAttr  = 17
)

// vhloAttrSince returns the version that brought a code of vhloLayouts.
func vhloAttrSince(code int) vhlo.Version {
	switch {
	case code >= 21:
		return 116
	case code >= 19:
		return 109
	}
	return 0
}

// The codes of the VHLO types that have parts.
const (
	vhloComplex        = 1
	vhloFunction       = 8
	vhloTensor         = 20
	vhloEncodedTensor  = 21
	vhloTuple          = 23
	vhloQuantized      = 24
	vhloUnrankedTensor = 25
	vhloPerAxis        = 30
	vhloBuffer         = 41
	vhloFuture         = 42
)

// vhloTypes holds, by its code, the version that brought each VHLO type, and the text of one that has no parts.
var vhloTypes = [...]struct {
	text  string
	since vhlo.Version
}{
	0: {"i1", 9}, 9: {"index", 9}, 22: {"!stablehlo.token", 9}, 26: {"!shape.witness", 9}, 33: {"none", 106},

	31: {"i2", 102}, 10: {"i4", 9}, 11: {"i8", 9}, 12: {"i16", 9}, 13: {"i32", 9}, 14: {"i64", 9},
	32: {"ui2", 102}, 15: {"ui4", 9}, 16: {"ui8", 9}, 17: {"ui16", 9}, 18: {"ui32", 9}, 19: {"ui64", 9},

	2: {"bf16", 9}, 3: {"f16", 9}, 4: {"f32", 9}, 5: {"f64", 9}, 34: {"tf32", 106},
	6: {"f8E4M3FN", 9}, 7: {"f8E5M2", 9}, 27: {"f8E4M3FNUZ", 10}, 28: {"f8E5M2FNUZ", 10}, 29: {"f8E4M3B11FNUZ", 11},
	35: {"f8E4M3", 107}, 36: {"f8E3M4", 107}, 37: {"f4E2M1FN", 108}, 38: {"f6E2M3FN", 108}, 39: {"f6E3M2FN", 108}, 40: {"f8E8M0FNU", 108},

	vhloPerAxis: {since: 18}, vhloBuffer: {since: 113}, vhloFuture: {since: 115},
}
