---@type Level
return {
  game = "gomoku",
  name = { en = "Ambush", zh = "十面埋伏" },
  description = {
    en = "Black to play and make five within 7 moves. Six in a row does not count.",
    zh = "黑先，7 手之内连成五子。长连不算胜。",
  },
  size = 11,
  rule = "standard",
  to_move = "black",
  move_limit = 7,
  opponent = 5,
  layout = [[
    . . . . . . . . . . .
    . . . . . . . . . . .
    . . . . . . . . . . .
    . . . . . . . . . . .
    . . O . . . . . . . .
    . . O . . . . . . . .
    . . X . X . . . . . .
    . . . X . . . . . . .
    . . . . O . . . . . .
    . . . . . . . . . . .
    . . . . . . . . . . .
  ]],
}
