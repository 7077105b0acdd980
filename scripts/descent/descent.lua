local perks = require("perks")

local SECONDS_A_FLOOR = 30
---@type Deal[]
local FLOORS = {
  { rows = 4, cols = 4, tiles = 6 },
  { rows = 4, cols = 6, tiles = 9 },
  { rows = 6, cols = 6, tiles = 12, gravity = "down" },
  { rows = 6, cols = 8, tiles = 15, gravity = "none" },
  { rows = 7, cols = 10, tiles = 18, gravity = "in_horizontal" },
  { rows = 8, cols = 12, tiles = 24, gravity = "down" },
}

local floor = 1
---@type Run
local run = { seconds_a_pair = 1, points_a_turn = 0, multiplier = 1, lives = 1 }
---The three perks on the card.
---@type Perk[]
local offered = {}

---@param game Game
local function show_counters(game)
  game:set_counter({ en = "Floor", zh = "层数" }, floor .. "/" .. #FLOORS)
  game:set_counter({ en = "Ropes", zh = "绳索" }, run.lives)
end

---@param game Game
local function offer_perks(game)
  local left, texts = { table.unpack(perks) }, {}
  for index = 1, 3 do
    offered[index] = table.remove(left, game:random(1, #left))
    texts[index] = offered[index].text
  end
  game:ask({ en = "A chest stands by the stairs. Take one thing.", zh = "楼梯旁有一个宝箱，只能拿一样。" }, texts)
end

---@type Level
return {
  api = 3,
  name = { en = "The descent", zh = "地宫探险" },
  description = {
    en = "Clear six floors before your lamp burns out. Choose a perk after each.",
    zh = "在灯火熄灭之前清空六层。每过一层，选择一项增益。",
  },
  rows = FLOORS[1].rows,
  cols = FLOORS[1].cols,
  tiles = FLOORS[1].tiles,
  time_limit = 90,
  hints = 1,
  shuffles = 0,
  undos = 0,
  backdrop = "fortress",
  buttons = { { id = "pickaxe", name = { en = "Pickaxe", zh = "镐头" }, icon = "stone", uses = 1, aim = "tile" } },

  on_start = show_counters,

  score_match = function(_, match)
    return run.multiplier * match.points + run.points_a_turn * match.turns
  end,

  on_match = function(game)
    game:add_time(run.seconds_a_pair)
  end,

  on_button = function(game, press)
    if press.id ~= "pickaxe" then return end
    for _, tile in ipairs(game:tiles(game:get(press))) do
      game:burst(tile)
      game:remove(tile)
    end
    game:shake()
  end,

  on_stuck = function(game)
    if run.lives == 0 or not game:shuffle() then return end
    run.lives = run.lives - 1
    game:callout({ en = "Saved by a rope!", zh = "绳索救了你！" })
    show_counters(game)
  end,

  -- The game is not judged while a question is open, so an empty board does not win it yet.
  on_clear = function(game)
    if floor < #FLOORS then offer_perks(game) end
  end,

  on_answer = function(game, answer)
    floor = floor + 1
    game:add_time(SECONDS_A_FLOOR)
    offered[answer.index].take(game, run)
    game:deal(FLOORS[floor])
    game:callout({ en = "Floor " .. floor, zh = "第 " .. floor .. " 层" }, 3)
    show_counters(game)
  end,

  on_win = function(game)
    game:add_score(10 * math.floor(game:time_left() or 0))
  end,
}
