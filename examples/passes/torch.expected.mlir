func.func @pool(%x: !torch.vtensor<[?,8,?,4],f16>, %like: !torch.vtensor<[],f32>) -> !torch.vtensor<[?,8],f32> {
  %two = torch.constant.int 2
  %last = torch.constant.int -1
  %keep = torch.constant.bool true
  %dims = torch.prim.ListConstruct %two, %last : (!torch.int, !torch.int) -> !torch.list<int>
  %0 = torch.constant.int 6
  %1 = torch.aten.sum.dim_IntList %x, %dims, %keep, %0 : !torch.vtensor<[?,8,?,4],f16>, !torch.list<int>, !torch.bool, !torch.int -> !torch.vtensor<[?,8,1,1],f32>
  %2 = torch.constant.int 4
  %3 = torch.constant.int 2
  %4 = torch.aten.size.int %x, %3 : !torch.vtensor<[?,8,?,4],f16>, !torch.int -> !torch.int
  %5 = torch.aten.mul.int %2, %4 : !torch.int, !torch.int -> !torch.int
  %6 = torch.aten.div.Scalar %1, %5 : !torch.vtensor<[?,8,1,1],f32>, !torch.int -> !torch.vtensor<[?,8,1,1],f32>
  %7 = torch.constant.bool false
  %8 = torch.constant.int 5
  %9 = torch.constant.none
  %mean = torch.aten.to.dtype %6, %8, %7, %7, %9 : !torch.vtensor<[?,8,1,1],f32>, !torch.int, !torch.bool, !torch.bool, !torch.none -> !torch.vtensor<[?,8,1,1],f16>
  %10 = torch.constant.int 1
  %11 = torch.constant.int 0
  %12 = torch.aten.size.int %mean, %11 : !torch.vtensor<[?,8,1,1],f16>, !torch.int -> !torch.int
  %13 = torch.aten.mul.int %10, %12 : !torch.int, !torch.int -> !torch.int
  %14 = torch.constant.int 8
  %15 = torch.prim.ListConstruct %13, %14 : (!torch.int, !torch.int) -> !torch.list<int>
  %flat = torch.aten.reshape %mean, %15 : !torch.vtensor<[?,8,1,1],f16>, !torch.list<int> -> !torch.vtensor<[?,8],f16>
  %16 = torch.constant.bool false
  %17 = torch.constant.int 6
  %18 = torch.constant.none
  %wide = torch.aten.to.dtype %flat, %17, %16, %16, %18 : !torch.vtensor<[?,8],f16>, !torch.int, !torch.bool, !torch.bool, !torch.none -> !torch.vtensor<[?,8],f32>
  return %wide : !torch.vtensor<[?,8],f32>
}
