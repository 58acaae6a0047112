package main

import (
	"fmt"
	"log"
)

func Example() {
	findings, err := lint([]string{"suspect.mlir"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(findings)
	// Output:
	// suspect.mlir:6:5: warning: the stack grows on each iteration [AllocaInLoop]
	//     %each = memref.alloca() : memref<i32>
	//     ^
	// suspect.mlir:10:3: warning: the divisor is always zero [DivisionByZero]
	//   %bad = arith.remui %fine, %zero : i32
	//   ^
}
