package main

import (
	"log"
	"os"
)

func Example() {
	if err := run(os.Stdout, "kernels.mlir"); err != nil {
		log.Fatal(err)
	}
	// Output:
	// kernels.mlir:2:3
	//   d0: parallel, size ?, indexes %signal[0] %out[0]
	//   d1: reduction, size 3, indexes %signal[0] %taps[0]
}
