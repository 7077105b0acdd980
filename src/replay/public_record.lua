-- A game with secrets was shared before its end. This takes the place of its rules, and shows what all could see.
local function show(game, cell, kind)
  game:set(cell, kind)
  game:show_to(cell, "all")
end

local function hide(game, cell)
  game:set(cell, 1)
  game:show_to(cell, "nobody")
end

-- The start, and then each move: what was seen of it, and what it changed.
local STEPS = {
--[[steps]]
}

local function step(game)
  local taken = STEPS[game:moves() + 1]
  if taken then taken[2](game) end
end

return {
  api = 3, modifier = "public_record", game = "board",
  name = { en = "Without its secrets", zh = "隐去秘密" },
  setup = function(level)
    for key, value in pairs(level) do
      if type(value) == "function" then level[key] = nil end
    end
    level.time_limit, level.move_limit, level.target_score, level.seeds = nil, nil, nil, nil
    level.moves = function(game)
      local coming = STEPS[game:moves() + 2]
      return { coming and coming[1] or { direction = "up" } }
    end
    level.play = function() end
  end,
  on_start = step,
  on_move = step,
}
