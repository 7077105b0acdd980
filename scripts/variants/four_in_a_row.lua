---@type Level
return {
  name = { en = "Dropping stones", zh = "重力四子棋" },
  description = {
    en = "Each stone drops to the bottom of its column. Four in a row wins.",
    zh = "棋子会落到所在列的最底部，先连成四子者胜。",
  },
  game = "gomoku",
  layout = [[
    . . . . . . .
    . . . . . . .
    . . . . . . .
    . . . . . . .
    . . . . . . .
    . . . . . . .
  ]],
  win_length = 4,
  on_place = function(game, move)
    local row = move.row
    while game:get(row + 1, move.col) == 0 do
      row = row + 1
    end
    game:move(move.row, move.col, row, move.col)
  end,
}
