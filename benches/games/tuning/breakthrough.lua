-- A pawn steps straight or diagonally ahead, and captures only diagonally.
-- Reach the far row, or capture every enemy pawn, to win.
local AHEAD = { 1, -1 }
local FAR_ROW = { 6, 1 }

return {
  api = 2, game = "board", name = "Breakthrough", players = 2,
  layout = [[
    111111
    111111
    ......
    ......
    222222
    222222
  ]],

  moves = function(game)
    local me, enemy = game:player(), game:opponent()
    local moves = {}
    for _, pawn in ipairs(game:tiles(me)) do
      for side = -1, 1 do
        local row, col = pawn.row + AHEAD[me], pawn.col + side
        local there = game:get(row, col)
        if there == 0 or (there == enemy and side ~= 0) then
          table.insert(moves, { from = pawn, to = { row, col } })
        end
      end
    end
    return moves
  end,

  play = function(game, move)
    game:move(move.from, move.to)
    if move.to.row == FAR_ROW[game:player()] then
      game:win("A pawn broke through.")
    elseif game:count(game:opponent()) == 0 then
      game:win("Every enemy pawn is captured.")
    end
  end,
}
