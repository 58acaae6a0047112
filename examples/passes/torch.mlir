func.func @pool(%x: !torch.vtensor<[?,8,?,4],f16>, %like: !torch.vtensor<[],f32>) -> !torch.vtensor<[?,8],f32> {
  %one = torch.constant.int 1
  %two = torch.constant.int 2
  %last = torch.constant.int -1
  %keep = torch.constant.bool true
  %none = torch.constant.none
  %dims = torch.prim.ListConstruct %two, %last : (!torch.int, !torch.int) -> !torch.list<int>
  %mean = torch.aten.mean.dim %x, %dims, %keep, %none : !torch.vtensor<[?,8,?,4],f16>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[?,8,1,1],f16>
  %flat = torch.aten.flatten.using_ints %mean, %one, %last : !torch.vtensor<[?,8,1,1],f16>, !torch.int, !torch.int -> !torch.vtensor<[?,8],f16>
  %wide = torch.aten.type_as %flat, %like : !torch.vtensor<[?,8],f16>, !torch.vtensor<[],f32> -> !torch.vtensor<[?,8],f32>
  return %wide : !torch.vtensor<[?,8],f32>
}
