---@type Level
return {
  game = "gomoku",
  name = { en = "Seven steps", zh = "七步成诗" },
  description = {
    en = "Black to play and make five within 7 moves.",
    zh = "黑先，7 手之内连成五子。",
  },
  size = 11,
  rule = "freestyle",
  to_move = "black",
  move_limit = 7,
  opponent = 5,
  layout = [[
    . . . . . . . . . . .
    . . . . . . . . . . .
    . . . . . . . . . . .
    . . . . . . . . . . .
    . . . . . . . . . . .
    . . . . . . O . . . .
    . . . O . X . . . . .
    . . O X X X . . . . .
    . . . . . . . O . . .
    . . . . . . . . . . .
    . . . . . . . . . . .
  ]],
}
