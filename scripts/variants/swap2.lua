---@type Level
return {
  name = { en = "Standard with swap2", zh = "标准规则（Swap2）" },
  description = {
    en = "One player sets three stones, and the other picks a colour or adds two. Exactly five wins.",
    zh = "一方先摆三子，另一方选择执色或再摆两子。恰好五连获胜。",
  },
  game = "gomoku",
  size = 15,
  rule = "standard",
  opening = "swap2",
}
