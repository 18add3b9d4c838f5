"""The print studio's preview."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtPdfWidgets import QPdfView
from PySide6.QtWidgets import QFrame, QStackedWidget, QWidget

from gmtool.core.messages import msg
from gmtool.core.refusals import Refused
from gmtool.core.translation import tr, trn
from gmtool.gui.jobs import Job, JobBar, in_own_view
from gmtool.gui.look import drawing, theme
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.pdf import Pdf
from gmtool.gui.widgets.buttons import Pressable
from gmtool.gui.widgets.labels import Elided, caption, label
from gmtool.gui.widgets.layouts import Panel, column, holder, row
from gmtool.gui.widgets.rich_text import LogView
from gmtool.gui.widgets.segments import Segments
from gmtool.printing.document import Printed
from gmtool.printing.orders import Order

_PAUSE_MILLISECONDS = 120
_WARNINGS_HEIGHT = 100


class PdfPreview(QWidget):
    """Shows the PDF to be printed, and regenerates it in the background when the options change."""

    settled = Signal()
    """Emitted once the preview shows the PDF, or the reason why there is none."""

    def __init__(self, campaign: OpenCampaign) -> None:
        super().__init__()
        self._campaign = campaign
        self.printed: Printed | None = None
        self.order: Order | None = None
        self._job: Job | None = None
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._begin)

        self.view = QPdfView(self)
        self.pdf = Pdf(self)
        self.view.setAccessibleName(tr("Preview"))
        self.view.setFrameShape(QFrame.Shape.NoFrame)
        self.view.setPageMode(QPdfView.PageMode.MultiPage)
        self.view.setPageSpacing(theme.GAP)
        self.view.setDocument(self.pdf)
        self.problem = label(role="muted", wrap=True)
        self.problem.setAlignment(drawing.CENTRE)
        self.problem.setMargin(2 * theme.MARGIN)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.view)
        self._stack.addWidget(self.problem)

        modes = QPdfView.ZoomMode
        self.zoom = Segments(
            tr("Zoom"), ((modes.FitInView, tr("Whole page")), (modes.FitToWidth, tr("Page width")))
        )
        self.zoom.chosen.connect(self.view.setZoomMode)
        self.zoom.step(1)
        self.status, self._bar = Elided(muted=True), JobBar()
        self.cancel_button = Pressable(tr("Cancel"), self._cancel, "quiet")
        self._working = holder(row((self._bar, 1), self.cancel_button))
        self.warnings = LogView(tr("Before you print"), lambda name: None)
        self.warnings.setFixedHeight(_WARNINGS_HEIGHT)
        self._warned = Panel(
            caption(tr("Before you print")), self.warnings, spacing=theme.TIGHT, margin=theme.GAP
        )

        self.setLayout(
            column(
                (self._stack, 1), self._warned, row((self.status, 1), (self._working, 1), self.zoom)
            )
        )
        self._working.hide()
        self._warned.hide()

    @property
    def is_busy(self) -> bool:
        return self._pause.isActive() or self._job is not None

    def show_order(self, order: Order) -> None:
        self.stop()
        is_same = self.order is not None and self.order[:2] == order[:2]
        if not is_same:
            self.view.verticalScrollBar().setValue(0)
        self.order = order
        self._pause.start()

    def stop(self) -> None:
        self._pause.stop()
        job, self._job = self._job, None
        if job is not None:
            job.cancel()
            job.deleteLater()
        self._working.hide()

    def _begin(self) -> None:
        assert self.order is not None
        job = self._job = Job(self, in_own_view(self._campaign, self.order.pdf))
        self._bar.follow(job)
        job.succeeded.connect(self._take)
        job.refused.connect(self._take)
        self._working.show()
        job.begin()

    def _take(self, result: Printed | Refused) -> None:
        """Shows a job's result, unless it is a late signal from a job that was cancelled."""
        if self._job is not None and self.sender() is self._job:
            self._show(result)

    def _cancel(self) -> None:
        self._show(Refused(msg("Cancelled. Change what to print, or an option, to start again.")))

    def _show(self, result: Printed | Refused) -> None:
        self.stop()
        self.printed = printed = result if isinstance(result, Printed) else None
        scrolled = self.view.verticalScrollBar().value()
        self.pdf.hold(printed.pdf if printed else b"")
        self.view.verticalScrollBar().setValue(scrolled)

        self.problem.setText("" if printed else str(result))
        self._stack.setCurrentWidget(self.view if printed else self.problem)
        self.status.setText(trn("{count} page", "{count} pages", printed.pages) if printed else "")
        self.warnings.say(printed.warnings if printed else ())
        self._warned.setVisible(bool(printed and printed.warnings))
        self.settled.emit()
