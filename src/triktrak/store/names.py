"""Names that are needed without the cost of importing SQLAlchemy."""

LOCAL_PLAYER = "local"  # whoever sits at this computer
