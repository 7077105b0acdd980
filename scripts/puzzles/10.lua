---@type Level
return {
  game = "gomoku",
  name = { en = "First renju", zh = "连珠初试" },
  description = {
    en = "Black to play and make five within 4 moves. Renju: Black may not make a double three, a double four or an overline.",
    zh = "黑先，4 手之内连成五子。连珠规则：黑棋有三三、四四、长连禁手。",
  },
  size = 11,
  rule = "renju",
  to_move = "black",
  move_limit = 4,
  opponent = 5,
  layout = [[
    . . . . . . . . . . .
    . . . . . . . . . . .
    . . . O . . . . . . .
    . . . . X X . . . . .
    . . O . O X O O O O X
    . . . X O X X . . . .
    . . . . X O X . . . .
    . . . X O X X X O . .
    . . X O X X X O X . .
    . O . O . . O O . O .
    . . . . . . . . . . .
  ]],
}
