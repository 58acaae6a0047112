// Package apfloat converts and prints the values of every MLIR float type, bit for bit as upstream does.
package apfloat

// specials says which bit patterns of a format are not numbers.
type specials uint8

const (
	ieee            specials = iota // the top exponent holds infinities and NaNs
	nanAllOnes                      // no infinity
	nanNegativeZero                 // no infinity and one zero
	finiteOnly
)

// A Format is the layout of a float type.
type Format struct {
	Name  string
	Width int

	exponentBits, fractionBits int
	bias                       int
	specials                   specials
}

var formats = [...]Format{
	{"f32", 32, 8, 23, 127, ieee},
	{"f64", 64, 11, 52, 1023, ieee},
	{"f16", 16, 5, 10, 15, ieee},
	{"bf16", 16, 8, 7, 127, ieee},
	{"tf32", 19, 8, 10, 127, ieee},
	{"f80", 80, 15, 63, 16383, ieee},
	{"f128", 128, 15, 112, 16383, ieee},
	{"f8E5M2", 8, 5, 2, 15, ieee},
	{"f8E4M3", 8, 4, 3, 7, ieee},
	{"f8E3M4", 8, 3, 4, 3, ieee},
	{"f8E4M3FN", 8, 4, 3, 7, nanAllOnes},
	{"f8E8M0FNU", 8, 8, 0, 127, nanAllOnes},
	{"f8E5M2FNUZ", 8, 5, 2, 16, nanNegativeZero},
	{"f8E4M3FNUZ", 8, 4, 3, 8, nanNegativeZero},
	{"f8E4M3B11FNUZ", 8, 4, 3, 11, nanNegativeZero},
	{"f6E2M3FN", 6, 2, 3, 1, finiteOnly},
	{"f6E3M2FN", 6, 3, 2, 3, finiteOnly},
	{"f4E2M1FN", 4, 2, 1, 1, finiteOnly},
}

func single() *Format { return &formats[0] }
func double() *Format { return &formats[1] }

// ByName returns the format of a type such as "bf16", or nil.
func ByName(name string) *Format {
	for i := range formats {
		if formats[i].Name == name {
			return &formats[i]
		}
	}
	return nil
}

// HasSign reports whether the format has negative values. The one that has none has no zero either.
func (f *Format) HasSign() bool { return f.fractionBits > 0 }

// storesLeadingBit reports whether the bit ahead of the fraction is written out, as in f80.
func (f *Format) storesLeadingBit() bool { return f.Width == f.exponentBits+f.fractionBits+2 }

func (f *Format) precision() int { return f.fractionBits + 1 }

// firstNormalField returns the least exponent field that implies a leading one.
func (f *Format) firstNormalField() int {
	if f.HasSign() {
		return 1
	}
	return 0
}

// largest returns the exponent field and fraction of the largest finite value.
func (f *Format) largest() Bits {
	all := ones(f.exponentBits + f.fractionBits)
	switch f.specials {
	case ieee:
		return all.without(bit(f.fractionBits))
	case nanAllOnes:
		return all.without(bit(0))
	}
	return all
}
