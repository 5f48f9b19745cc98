import { X } from "lucide-react";
import { dismiss, useNotices } from "./notices";

export function NoticeList() {
  const notices = useNotices((state) => state.notices);
  return (
    <div className="notices stack" aria-live="polite">
      {notices.map((notice) => (
        <div key={notice.text} className="notice row" role={notice.problem ? "alert" : "status"}>
          <p className="grow prose">{notice.text}</p>
          <button className="quiet" aria-label="Dismiss" onClick={() => dismiss(notice)}>
            <X />
          </button>
        </div>
      ))}
    </div>
  );
}
