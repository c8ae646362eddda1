"""Judge an evaluation by what it does: see `audit`."""

from helpers.audit.core import audit
from helpers.audit.report import Finding, Report

__all__ = ["Finding", "Report", "audit"]
