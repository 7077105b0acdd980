-- What every level of the campaign shares: combos, the rewards that they earn, and the closing bonus.
local combo = require("combo")
local hooks = require("hooks")
local rewards = require("rewards")

local POINTS_A_SECOND, POINTS_A_MOVE = 5, 200

---@param level Level
---@return Level
return function(level)
  -- Where a score wins the level, combo points wait until it is won. The target then means the same
  -- to a quick player as to a slow one.
  local banked = 0

  rewards.set_up(level)

  hooks.add(level, "on_match", function(game, match)
    local length, points = combo(game)
    rewards.earn(game, length, match.to)
    if not game:target() then return game:add_score(points) end
    banked = banked + points
    game:set_counter({ en = "Combo bonus", zh = "连击奖励" }, banked)
  end)

  ---@param game Game
  local function pay_out(game)
    game:add_score(banked)
    banked = 0
  end

  hooks.add(level, "on_settle", function(game)
    local target = game:target()
    if target and game:score() >= target then pay_out(game) end
  end)

  hooks.add(level, "on_win", function(game)
    -- A level can also be won by something other than a match, such as the wand.
    pay_out(game)
    game:add_score(POINTS_A_SECOND * math.floor(game:time_left() or 0))
    game:add_score(POINTS_A_MOVE * (game:moves_left() or 0))
  end)

  return level
end
