---@type Level
return {
  name = { en = "Caro", zh = "越南五子棋" },
  description = {
    en = "Exactly five wins, unless the other side's stones block both ends.",
    zh = "恰好五连获胜，但两端都被对方堵住的不算。",
  },
  game = "gomoku",
  size = 15,
  rule = "caro",
}
