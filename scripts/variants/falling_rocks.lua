-- An odd number, so that each player in turn is the first to see a new rock.
local STONES_PER_ROCK = 5
local WALL = -1

---@param game Game
local function show_countdown(game)
  local stones = STONES_PER_ROCK - game:moves() % STONES_PER_ROCK
  game:set_counter({ en = "Next rock in", zh = "落石倒数" }, stones)
end

---@type Level
return {
  name = { en = "Falling rocks", zh = "落石" },
  description = {
    en = "After every fifth stone, a rock falls on an empty point and blocks it.",
    zh = "每下五子，就有一块石头落在空点上，把它堵住。",
  },
  game = "gomoku",
  size = 13,
  on_start = show_countdown,
  on_place = function(game)
    local empty = game:empty_cells()
    if game:moves() % STONES_PER_ROCK == 0 and #empty > 0 then
      game:set(empty[game:random(1, #empty)], WALL)
    end
    show_countdown(game)
  end,
}
