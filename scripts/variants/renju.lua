---@type Level
return {
  name = { en = "Renju", zh = "连珠" },
  description = {
    en = "Black needs exactly five, and may not make a double-three, a double-four or six in a row.",
    zh = "黑棋须恰好五连，且不得下三三、四四或长连。",
  },
  game = "gomoku",
  size = 15,
  rule = "renju",
}
