-- A stone moves onto an enemy stone beside, above or below it, and removes it. Whoever cannot move loses.
return {
  api = 2, game = "board", name = "Clobber", players = 2,
  layout = [[
    121212
    212121
    121212
    212121
    121212
  ]],

  moves = function(game)
    local moves = {}
    for _, stone in ipairs(game:tiles(game:player())) do
      for _, other in ipairs(game:neighbours(stone)) do
        if other.kind == game:opponent() then
          table.insert(moves, { from = stone, to = other })
        end
      end
    end
    return moves
  end,

  play = function(game, move)
    game:move(move.from, move.to)
  end,

  on_stuck = function(game)
    game:lose("No stone can move.")
  end,
}
