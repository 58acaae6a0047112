module @outer {
  // A graph, where a use may come first.
  "demo.use"(%late, %pair#1) : (i32, i32) -> ()
  "demo.scope"() ({
    %0 = "demo.make"() : () -> i32 // zero
    "demo.use"(%0, %late) : (i32, i32) -> ()
  }, {
  ^entry(%0: i32 loc("arg")):
    %x, %y:2 = "demo.three"(%0) : (i32) -> (i32, i32, i32)
    // Between two ops.
    "demo.use"(%y, %y #1, %x#0) : (i32, i32, i32) -> ()
  }) : () -> ()
  "demo.scope"() ({ %x = "demo.make"() : () -> i32 "demo.use"(%x) : (i32) -> ()}) : () -> ()
  "demo.scope"() ({"demo.only"() : () -> ()}, {}) : () -> ()
  %x = "demo.make"():()->i32%0="demo.step"(%x):(i32)->(i32)"demo.unnamed"() : () -> i32
  %pair:2 = "demo.pair"() : () -> (i32, i32)
  module {
    // Empty.
  }
  %late = "demo.make"() : () -> i32
}
