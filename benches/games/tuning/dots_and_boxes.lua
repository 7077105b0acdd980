-- Whoever draws the fourth side of a box takes it and moves again.
-- When every line is drawn, the player with more boxes wins.
local function is_closed(game, box)
  for _, edge in ipairs(game:adjacent(box)) do
    if game:get(edge) == 0 then return false end
  end
  return true
end

return {
  api = 3, game = "board", name = "Dots and boxes", players = 2,
  grid = "edges", rows = 3, cols = 3,

  moves = function(game, add)
    add(game:empty_cells("edges"))
  end,

  play = function(game, move)
    local me = game:player()
    game:set(move.to, me)
    for _, box in ipairs(game:adjacent(move.to)) do
      if is_closed(game, box) then
        game:set(box, me)
        game:add_score(1)
        game:again()
      end
    end
  end,

  on_stuck = function(game)
    game:win(game:leaders())
  end,
}
