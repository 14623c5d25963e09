"""Replaces a report's body, for an agent that has no other way to write a file."""

from raven_gate.coordinator.editing import open_draft, save
from raven_gate.coordinator.workspace import Workspace
from raven_gate.document import Span, Splice
from raven_gate.outcome import Done


def replace_body(workspace: Workspace, report: str, markdown: str) -> Done:
    opened, draft = open_draft(workspace, report)
    body, text = draft.report.body, draft.report.document.text
    kept = [text[slice(*span)].rstrip() for span in filter(None, (body.trace.block, *body.trace.moved_links))]
    parts = (part.replace("\r\n", "\n") for part in (markdown.strip(), *kept))
    draft.splices.append(Splice(Span(body.start, len(text)), "\n" + "\n\n".join(parts) + "\n"))
    written = draft.finish()
    save(workspace, opened, written)
    return Done((), {"path": opened.dossier.path, "citations": len(written.body.citations)})
