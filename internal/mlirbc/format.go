// Package mlirbc reads and writes MLIR's binary format, which upstream calls bytecode.
//
// A file is a few tables (strings, op names, types and attributes, properties, resources), and ops that refer to them by
// index. Nothing in a file is trusted: reading takes time and memory that its size bounds. Nothing is guessed or dropped
// either, so what has no known encoding is an error in both directions. A fault panics with a *diag.Error, which Read and
// Write turn back into a value.
package mlirbc

import (
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/mlirbc/jaxexport"
)

const magic = "ML\xefR"

// Is reports whether data starts as bytecode does, or as a file from jax.export.
func Is(data string) bool { return strings.HasPrefix(data, magic) || jaxexport.Is(data) }

// The versions of the container, by what each adds.
const (
	withDialectVersions = 1 + iota
	withNestedSections
	withUseLists
	withOptionalArgLocs
	withProperties
	withPackedSegments

	latestVersion = withPackedSegments
)

// The ids of the sections.
const (
	stringSection = iota
	dialectSection
	entrySection // the data of attributes, and then of types
	entrySizeSection
	irSection
	resourceSection
	resourceIndexSection
	dialectVersionSection
	propertySection
	numSections

	// alignedSection is set in the id of a section whose data follows padding.
	alignedSection = 0x80
	paddingByte    = 0xCB
)

// The bits that say which parts an op has.
const (
	hasAttrs = 1 << iota
	hasResults
	hasOperands
	hasSuccessors
	hasRegions
	hasUseLists
	hasProperties
)

// The codes of the builtin attributes. One with a further field has the code after its plain kind, as with the types.
const (
	arrayCode = iota
	dictCode
	stringCode
	typedStringCode
	flatSymbolCode
	symbolCode
	typeAttrCode
	unitCode
	integerCode
	floatCode
	callSiteLocCode
	fileLocCode
	fusedLocCode
	fusedLocWithMetadataCode
	nameLocCode
	unknownLocCode
	denseResourceCode
	denseArrayCode
	denseCode
	denseStringsCode
	sparseCode
	distinctCode
	fileRangeLocCode
)

// The codes of the builtin types.
const (
	integerTypeCode = iota
	indexCode
	functionCode
	bf16Code
	f16Code
	f32Code
	f64Code
	f80Code
	f128Code
	complexCode
	memrefCode
	memrefInSpaceCode
	noneCode
	tensorCode
	encodedTensorCode
	tupleCode
	unrankedMemrefCode
	unrankedMemrefInSpaceCode
	unrankedTensorCode
	vectorCode
	scalableVectorCode
	// MLIR 22 knows none of the codes from here on, so these types are written as text.
	firstLaterCode
)

// floatNames holds the builtin float types by their codes.
var floatNames = [...]string{
	bf16Code: "bf16", "f16", "f32", "f64", "f80", "f128",
	firstLaterCode: "tf32", "f8E5M2", "f8E4M3", "f8E4M3FN", "f8E5M2FNUZ", "f8E4M3FNUZ", "f8E4M3B11FNUZ", "f8E3M4",
	"f4E2M1FN", "f6E2M3FN", "f6E3M2FN", "f8E8M0FNU",
}

// The kinds of resource.
const (
	blobResource = iota
	boolResource
	stringResource
)

const (
	builtinDialect    = "builtin"
	moduleName        = "builtin.module"
	dialectResources  = "dialect_resources"
	externalResources = "external_resources"
)
