"""The Help menu."""

from PySide6.QtGui import QKeySequence

from app.window.actions import Action
from app.window.controller import Controller
from resources import VERSION
from survey.folders import cache_folder, data_folder


class Help(Controller):
    def offered(self) -> list[Action]:
        return [
            Action("shortcuts", self.tr("Keyboard shortcuts"), self._show_shortcuts, "help/1", ("F1",)),
            Action("about", self.tr("About Soffit"), self._show_about, "help/1"),
        ]

    def _show_shortcuts(self) -> None:
        from widgets.dialogs.help import ShortcutSheet

        tr = self.tr
        groups = {
            tr("Review"): [*self._keys("review"), (tr("Reclass, in the legend's order"), "1 – 9")],
            tr("Edit"): self._keys("edit"),
            tr("Tools"): self._keys("tools", "scale"),
            tr("Files"): self._keys("file", "export"),
            tr("View"): self._keys("view"),
            tr("On the picture"): [
                (tr("See the bare picture"), tr("hold B")),
                (tr("Pan"), tr("right drag, or Space and drag")),
                (tr("Zoom"), tr("wheel")),
                (tr("Stretcher or header window"), "H"),
                (tr("Step the window"), tr("arrow keys")),
                (tr("Move the pointer, or pan"), tr("arrows; finely with Shift")),
                (tr("Click, or hold to drag"), tr("Space")),
                (tr("Finish an outline"), tr("Enter")),
                (tr("Take back a corner"), tr("Backspace")),
                (tr("Put the tool down"), tr("Esc")),
            ],
        }
        ShortcutSheet(self.window, groups).show()

    def _keys(self, *menus: str) -> list[tuple[str, str]]:
        actions = (action for menu in menus for action in self.actions.in_menu(menu))
        return [
            (
                action.title.rstrip("…"),
                QKeySequence(action.shortcuts[0]).toString(QKeySequence.SequenceFormat.NativeText),
            )
            for action in actions
            if action.shortcuts and action.title and action.visible()
        ]

    def _show_about(self) -> None:

        from widgets.dialogs.help import AboutSheet

        tr = self.tr
        facts = [
            tr("Inspects built things from pictures, offline. What a model finds is a draft: review it."),
            tr("Settings and unnamed surveys: {0}").format(data_folder()),
            tr("Cache, which is safe to delete: {0}").format(cache_folder()),
            tr("Uses Qt through PySide6, under the LGPL version 3."),
        ]
        if (shown := self.session.shown) and (model := shown.input.model):
            facts.insert(
                1, tr("This picture's model: {0} {1}").format(model.get("name", ""), model.get("version", ""))
            )
        AboutSheet(self.window, VERSION, facts).open()
