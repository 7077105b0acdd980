-- Discs drop to the lowest free cell of a column. Four in a line win, and a full board is a draw.
local ROWS, COLS = 6, 7

return {
  api = 2, game = "board", name = "Connect four", players = 2,
  rows = ROWS, cols = COLS,

  moves = function(game)
    local moves = {}
    for col = 1, COLS do
      for row = ROWS, 1, -1 do
        if game:get(row, col) == 0 then
          table.insert(moves, { to = { row, col } })
          break
        end
      end
    end
    return moves
  end,

  play = function(game, move)
    game:set(move.to, game:player())
    if game:longest_line(move.to) >= 4 then game:win("Four in a line.") end
  end,
}
