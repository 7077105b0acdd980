---@type Level
return {
  game = "gomoku",
  name = { en = "The long way round", zh = "以迂为直" },
  description = {
    en = "Black to play and make five within 6 moves. Six in a row does not count.",
    zh = "黑先，6 手之内连成五子。长连不算胜。",
  },
  size = 11,
  rule = "standard",
  to_move = "black",
  move_limit = 6,
  opponent = 5,
  layout = [[
    . . . . . . . . . . .
    . . . . . . . . . . .
    . . . . . . . . . . .
    . . . . . . . . . . .
    . . . . X . . . . . .
    . X O . . O . . . . .
    . . . . X X O . . . .
    . . . . . X . . . . .
    . O . . . . O . . . .
    . . . . . . . . . . .
    . . . . . . . . . . .
  ]],
}
