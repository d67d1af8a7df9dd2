"""How daylight shows a wall's relief."""

import cv2
import numpy as np

from training.dice import Dice, Field, blur


class Light:
    """Daylight from above and one side, between overcast and raking sun."""

    def __init__(self, dice: Dice) -> None:
        azimuth = dice.uniform(-1.3, 1.3) if dice.chance(0.85) else dice.uniform(-np.pi, np.pi)
        self._towards = (float(np.sin(azimuth)), float(-np.cos(azimuth)))
        self._sun = dice.uniform(0.1, 0.4) if dice.chance(0.55) else dice.uniform(0.4, 0.8)
        self._rake = dice.uniform(0.5, 1.8)
        self._occlusion = dice.uniform(1, 5)

    def on(self, relief_px: Field, brick_height_px: float) -> Field:
        """Brightness, 1 on a flat wall, of a surface with this relief."""
        dx, dy = (cv2.Sobel(relief_px, cv2.CV_32F, 1 - axis, axis, scale=1 / 8) for axis in (0, 1))
        slope = dx * self._towards[0] + dy * self._towards[1]
        facing = (1 - self._rake * slope) / np.sqrt(1 + dx**2 + dy**2)
        blocked = np.zeros_like(relief_px)
        for reach_px in brick_height_px * np.array([0.03, 0.06, 0.1, 0.16, 0.25]):
            shift = np.array([[1, 0, -reach_px * self._towards[0]], [0, 1, -reach_px * self._towards[1]]])
            nearer = cv2.warpAffine(relief_px, shift, relief_px.shape[::-1], borderMode=cv2.BORDER_REPLICATE)
            blocked = np.maximum(blocked, nearer - relief_px - np.float32(reach_px / self._rake))
        lit = 1 - np.clip(blocked / (0.03 * brick_height_px), 0, 1)
        sunk = np.maximum(blur(relief_px, 0.18 * brick_height_px) - relief_px, 0) / brick_height_px
        sky = np.exp(-self._occlusion * sunk) * np.clip(0.75 + 0.25 * facing, 0.3, 1.3)
        return ((1 - self._sun) * sky + self._sun * np.clip(facing, 0, 1.8) * lit).astype(np.float32)
