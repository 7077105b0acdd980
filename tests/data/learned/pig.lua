-- Roll as often as you dare, adding each roll to the pot, and then hold to bank it.
-- A 1 loses the pot and the turn. The first to bank 30 points wins.
local TARGET = 30
local LONGEST_GAME = 1000 -- Two players who only ever hold would never finish.

local function set_pot(game, points)
  game.vars.pot = points
  game:set_counter("Pot", points)
end

return {
  api = 3, game = "board", name = "Pig", players = 2,
  rows = 1, cols = 1, -- The game needs no board.
  buttons = { { id = "roll", name = "Roll" }, { id = "hold", name = "Hold" } },

  on_start = function(game)
    set_pot(game, 0)
  end,

  moves = function(game, add)
    if game:score(game:player()) + game.vars.pot < TARGET then add { button = "roll" } end
    add { button = "hold" }
  end,

  play = function(game, move)
    if move.button == "hold" then
      game:add_score(game.vars.pot)
      set_pot(game, 0)
      if game:score(game:player()) >= TARGET then game:win() end
    else
      local die = game:roll(6)
      if die == 1 then
        set_pot(game, 0)
      else
        set_pot(game, game.vars.pot + die)
        game:again()
      end
    end
    if game:moves() >= LONGEST_GAME then game:draw("Nobody got there.") end
  end,
}
