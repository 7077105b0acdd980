-- 用记事本保存
return {
  name = "小桥流水",
  layout = "1 2 2 1",
}
