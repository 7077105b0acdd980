local WINDOW_SECONDS, HIGHEST = 3, 5
local LABEL = { en = "Combo", zh = "连击" }

-- Locals last for one game, and undo turns them back with everything else.
local streak, last_match = 0, 0

---What a pair would be multiplied by if it went now.
---@param game Game
local function multiplier(game)
  local in_time = game:time() - last_match <= WINDOW_SECONDS
  return in_time and math.min(streak + 1, HIGHEST) or 1
end

---@type Modifier
return {
  modifier = "combo",
  api = 3,
  game = "link",
  name = LABEL,
  description = {
    en = "Match again within 3 seconds to multiply the points, up to five times.",
    zh = "3 秒内连续消除，得分成倍增加，最高五倍。",
  },

  -- `match.points` is what the level and earlier modifiers would give, so scoring rules stack.
  score_match = function(game, match)
    return match.points * multiplier(game)
  end,

  on_match = function(game)
    streak, last_match = multiplier(game), game:time()
    game:set_counter(LABEL, "×" .. streak)
  end,

  on_second = function(game)
    if multiplier(game) == 1 then game:set_counter(LABEL, "×1") end
  end,

  on_start = function(game)
    game:set_counter(LABEL, "×1")
  end,
}
