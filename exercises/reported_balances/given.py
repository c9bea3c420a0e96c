reports = []


def report_overdraft(day, balance):
    """Tell the bank that this day ended with this balance."""
    reports.append((int(day), float(balance)))
