-- EinStein würfelt nicht. Each player has six numbered cubes, placed at random in a corner. The die says which cube
-- moves; if that one is gone, the next higher or the next lower does. A cube steps toward the far corner, straight
-- or diagonally, and captures whatever is there, even a friend. Reach that corner, or capture every enemy cube, to win.
local START = {
  { { 3, 5 }, { 4, 4 }, { 4, 5 }, { 5, 3 }, { 5, 4 }, { 5, 5 } },
  { { 1, 1 }, { 1, 2 }, { 1, 3 }, { 2, 1 }, { 2, 2 }, { 3, 1 } },
}
local STEPS = {
  { { -1, 0 }, { -1, -1 }, { 0, -1 } },
  { { 1, 0 }, { 1, 1 }, { 0, 1 } },
}
local GOAL = { { row = 1, col = 1 }, { row = 5, col = 5 } }
local RED, BLUE = "#e5484d", "#3b82e6"

-- Player 1 has the kinds 1 to 6, and player 2 has 7 to 12.
local function kind_of(player, number)
  return (player - 1) * 6 + number
end

-- The player's first cube that is still on the board, counting from one number to another.
local function first_cube(game, player, from, to, step)
  for number = from, to, step do
    local cube = game:tiles(kind_of(player, number))[1]
    if cube then return cube end
  end
end

local function add_steps(game, add, cube)
  for _, step in ipairs(STEPS[game:player()]) do
    local to = game:step(cube, step)
    if to then add(cube, to) end
  end
end

return {
  api = 3, game = "board", name = "EinStein würfelt nicht", players = 2,
  rows = 5, cols = 5, look = "tiles",
  sides = { { name = "Red", colour = RED }, { name = "Blue", colour = BLUE } },
  faces = { "1", "2", "3", "4", "5", "6", "1", "2", "3", "4", "5", "6" },
  kind_colours = { RED, RED, RED, RED, RED, RED, BLUE, BLUE, BLUE, BLUE, BLUE, BLUE },

  on_start = function(game)
    for player = 1, 2 do
      local numbers = { 1, 2, 3, 4, 5, 6 }
      for _, cell in ipairs(START[player]) do
        local number = table.remove(numbers, game:random(1, #numbers))
        game:set(cell, kind_of(player, number))
      end
    end
    game.vars.die = game:roll(6)
  end,

  moves = function(game, add)
    local me, die = game:player(), game.vars.die
    local lower = first_cube(game, me, die, 1, -1)
    local higher = first_cube(game, me, die, 6, 1)
    if lower then add_steps(game, add, lower) end
    if higher and higher.kind ~= kind_of(me, die) then add_steps(game, add, higher) end
  end,

  play = function(game, move)
    game:move(move.from, move.to)
    local goal = GOAL[game:player()]
    if move.to.row == goal.row and move.to.col == goal.col then
      game:win("A cube reached the far corner.")
    elseif not first_cube(game, game:opponent(), 1, 6, 1) then
      game:win("Every enemy cube is captured.")
    else
      game.vars.die = game:roll(6)
    end
  end,
}
