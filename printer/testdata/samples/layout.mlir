// Text as people write it: long lines are broken, and comments stand anywhere.
#rows = affine_map<(i, j) -> (i)>
#cells = affine_map<(i, j) -> (i, j)>

func.func private @copy(memref<?xf64>, // from
                        i64,           // in bytes
                        f64)           // padding

func.func @sums(
    // The table.
    %table : tensor<4x8xf64> {demo.z, demo.a},
    %start: tensor<4xf64>   // one for each row
) -> tensor<4xf64>
    attributes {demo.second = 2 : i32, // out of order
                demo.first = 1 : i32}
{
    %sums = linalg.generic {
        iterator_types = ["parallel", "reduction"], // rows, columns
        indexing_maps = [#cells, #rows]             // in, out
      } ins(%table : tensor<4x8xf64>)
        outs(%start : tensor<4xf64>) {
      ^cell(%x : f64,    // the cell
            %sum : f64): // so far
        %next  = arith.addf  %x, %sum   : f64 // rounds
        linalg.yield %next : f64

    } -> tensor<4xf64> // done
    %twice = linalg.add ins(%sums, %sums : tensor<4xf64>, tensor<4xf64>)
                        outs(%start : tensor<4xf64>) -> tensor<4xf64>
    func.return %twice : tensor<4xf64>
}

#negation = {iterator_types = ["parallel"], indexing_maps = [affine_map<(i) -> (i)>]}
func.func @negate(%v: memref<4xf64>) {
  linalg.generic #negation outs(%v : memref<4xf64>) {
  ^bb0(%x: f64):
    %y = arith.negf %x : f64
    linalg.yield %y: f64
  }
  return
}

func.func @pick(%c: i1, %a: f64, %b: f64) -> f64 {
  vector.print
  "demo.trace"() {z, a = 1 : i8} : () -> ()
  %r = scf.if %c -> (f64) { scf.yield %a : f64 }
  // Otherwise:
  else { // the default
    scf.yield %b : f64
  }
  cf.cond_br %c,
      ^yes(%r : f64), // taken
      ^no

^yes(%v : f64):  // pred: entry
  return %v : f64

  // Seldom.
 ^no:
  %lo, %hi = "demo.split"(%b) // two halves
      : (f64) -> (f64, f64)
  return %lo : f64
}
