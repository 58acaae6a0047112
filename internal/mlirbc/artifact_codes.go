package mlirbc

import "github.com/mlirrewrite/mlir-rewrite/internal/mlirbc/vhlo"

const (
	vhloDialect = "vhlo"
	castName    = "builtin.unrealized_conversion_cast"
)

// A twin is a VHLO type or attribute that has the fields of a builtin one, under another code.
type twin struct{ vhlo, builtin uint64 }

var (
	attrTwins = []twin{{1, arrayCode}, {6, dictCode}, {8, floatCode}, {9, integerCode}, {14, stringCode}, {15, denseCode}, {17, typeAttrCode}}
	typeTwins = []twin{{1, complexCode}, {8, functionCode}, {20, tensorCode}, {21, encodedTensorCode}, {23, tupleCode}, {25, unrankedTensorCode}}
)

// The codes of the VHLO attributes that are neither twins nor in vhloLayouts.
const (
	vhloBool      = 2
	vhloAPIChoice = 5
)

// vhloAttrSince returns the version that brought a code of vhloLayouts.
func vhloAttrSince(code uint64) vhlo.Version {
	switch {
	case code >= 21:
		return 116
	case code >= 19:
		return 109
	}
	return 0
}

// The codes of the VHLO types that have parts, and are no twins.
const (
	vhloQuantized = 24
	vhloPerAxis   = 30
	vhloBuffer    = 41
	vhloFuture    = 42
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
