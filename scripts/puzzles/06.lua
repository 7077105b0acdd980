---@type Level
return {
  game = "gomoku",
  name = { en = "Exactly five", zh = "不多不少" },
  description = {
    en = "Black to play and make five within 3 moves. Six in a row does not count.",
    zh = "黑先，3 手之内连成五子。长连不算胜。",
  },
  size = 11,
  rule = "standard",
  to_move = "black",
  move_limit = 3,
  opponent = 5,
  layout = [[
    . . . . . . . . . . .
    . . . . . . . . . . .
    . . . . . . . . . . .
    . . . . . . . . . X .
    . . . . . . . . O . X
    . . . . X X . O . O .
    . . . . . X O . O . .
    . . . X . O . O . . .
    . . . . X . O . . . .
    . . . O X X . X . . .
    . . . . . . O . . . .
  ]],
}
