---@type Level
return {
  game = "gomoku",
  name = { en = "Deep water", zh = "深水潜流" },
  description = {
    en = "Black to play and make five within 7 moves. Renju: Black may not make a double three, a double four or an overline.",
    zh = "黑先，7 手之内连成五子。连珠规则：黑棋有三三、四四、长连禁手。",
  },
  size = 11,
  rule = "renju",
  to_move = "black",
  move_limit = 7,
  opponent = 5,
  layout = [[
    . . . . . . . . O . .
    . . . . . . . . . . .
    . . . O O O . . . . .
    . . . . X X X O . . .
    . . . . . X . . . . .
    . . . . . . X . . . .
    . . . . . . . . . . .
    . . . . . . . . . . .
    . . . . . . . . . . .
    . . . . . . . . . . .
    . . . . . . . . . . .
  ]],
}
