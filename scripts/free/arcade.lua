-- One run through eleven boards, each with another gravity. Score, lives and hints are carried on.
local combo = require("combo")

local SECONDS_A_PAIR, SECONDS_EARNED, POINTS_A_SECOND = 2.5, 2, 10
local SIZES = {
  ["7x12"] = { rows = 7, cols = 12, tiles = 21 },
  ["8x14"] = { rows = 8, cols = 14, tiles = 28 },
  ["9x16"] = { rows = 9, cols = 16, tiles = 36 },
  ["10x18"] = { rows = 10, cols = 18, tiles = 36 },
}
---@type { gravity: Gravity, name: Text }[]
local STAGES = {
  { gravity = "none", name = { en = "Standing still", zh = "不变化" } },
  { gravity = "down", name = { en = "Falling down", zh = "向下" } },
  { gravity = "left", name = { en = "Sliding left", zh = "向左" } },
  { gravity = "out_vertical", name = { en = "Parting up and down", zh = "上下分离" } },
  { gravity = "out_horizontal", name = { en = "Parting left and right", zh = "左右分离" } },
  { gravity = "in_vertical", name = { en = "Closing from above and below", zh = "上下集中" } },
  { gravity = "in_horizontal", name = { en = "Closing from the sides", zh = "左右集中" } },
  { gravity = { { "left", "top" }, { "right", "bottom" } }, name = { en = "Top left, bottom right", zh = "上左下右" } },
  { gravity = { { "down", "left" }, { "up", "right" } }, name = { en = "Left down, right up", zh = "左下右上" } },
  {
    gravity = { { "up", "top" }, { "down", "bottom" }, { "left", "left" }, { "right", "right" } },
    name = { en = "To the corners", zh = "向外扩散" },
  },
  {
    gravity = { { "down", "top" }, { "up", "bottom" }, { "right", "left" }, { "left", "right" } },
    name = { en = "To the centre", zh = "向内集中" },
  },
}

local stage, lives = 1, 2
---What the clock starts each stage with. Pairs never fill it past this.
---@type number?
local full_clock

---@param game Game
local function show_lives(game)
  game:set_counter({ en = "Lives", zh = "生命" }, lives)
end

---@param game Game
local function open_stage(game)
  game:set_counter({ en = "Stage", zh = "关卡" }, stage .. "/" .. #STAGES)
  game:set_goal(STAGES[stage].name)
  game:callout({ en = "Stage " .. stage, zh = "第 " .. stage .. " 关" }, 3)
  game:set_time_left(full_clock)
  show_lives(game)
end

---@type Level
return {
  api = 2,
  name = { en = "Arcade", zh = "街机模式" },
  description = {
    en = "Eleven stages, each with another gravity. Each pair adds time, and a dead end costs a life.",
    zh = "十一关，每关一种移动方式。每消一对都会加时，无牌可消时扣一条命并自动洗牌。",
  },
  hints = 3,
  shuffles = 0,
  undos = 0,
  options = {
    {
      id = "size",
      name = { en = "Board", zh = "牌面" },
      choices = {
        { id = "7x12", name = { en = "7×12, 21 kinds", zh = "7×12，21 种" } },
        { id = "8x14", name = { en = "8×14, 28 kinds", zh = "8×14，28 种" } },
        { id = "9x16", name = { en = "9×16, 36 kinds", zh = "9×16，36 种" } },
        { id = "10x18", name = { en = "10×18, 36 kinds", zh = "10×18，36 种" } },
      },
    },
  },

  setup = function(level, chosen)
    local size = SIZES[chosen.size]
    level.rows, level.cols, level.tiles = size.rows, size.cols, size.tiles
    level.time_limit = SECONDS_A_PAIR * size.rows * size.cols / 2
  end,

  on_start = function(game)
    full_clock = game:time_left()
    open_stage(game)
  end,

  on_match = function(game)
    local _, points = combo(game)
    game:add_score(points)
    local left = game:time_left()
    if left and full_clock then game:set_time_left(math.min(left + SECONDS_EARNED, full_clock)) end
  end,

  on_stuck = function(game)
    if lives == 0 or not game:shuffle() then
      return game:lose({ en = "No more matches, and no lives left.", zh = "无牌可消，生命也用完了。" })
    end
    lives = lives - 1
    show_lives(game)
    game:shake()
    game:callout({ en = "Dead end! -1 life", zh = "无牌可消！生命 -1" })
  end,

  on_clear = function(game)
    game:add_score(POINTS_A_SECOND * math.floor(game:time_left() or 0))
    if stage == #STAGES then return end
    stage, lives = stage + 1, lives + 1
    game:add_allowance("hints", 1)
    game:deal({ gravity = STAGES[stage].gravity })
    open_stage(game)
    game:message({ en = "+1 life, +1 hint", zh = "生命 +1，提示 +1" })
    game:sound("win")
  end,
}
