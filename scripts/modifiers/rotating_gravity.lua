local MATCHES_FOR_EACH_TURN = 3

---@type Gravity[]
local ROUND = { "down", "left", "up", "right" }

local matches = 0

---Sets the way that tiles will fall after the next match.
---@param game Game
local function aim(game)
  game:set_gravity(ROUND[matches // MATCHES_FOR_EACH_TURN % #ROUND + 1])
end

---@type Modifier
return {
  modifier = "rotating_gravity",
  api = 3,
  game = "link",
  name = { en = "Rotating gravity", zh = "旋转重力" },
  description = {
    en = "Tiles fall down, then left, up and right, turning after every third match.",
    zh = "牌依次向下、左、上、右掉落，每消三对转向一次。",
  },

  -- The dealer plans for one gravity only, so the player may need to shuffle.
  setup = function(level)
    level.gravity, level.shuffles = "down", nil
  end,

  on_start = aim,

  on_settle = function(game)
    matches = matches + 1
    aim(game)
  end,
}
